from PySide6.QtWidgets import QWidget

from app.lessons.text.markup import Span
from tests.ui.driver import spin
from ui.lessons.rich_text import RichText
from ui.lessons.text_scroll_area import FittedScrollArea
from ui.widgets import column

WIDE_AND_TALL = r"\frac{a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q}{\frac{x}{\frac{y}{z}}}"


def test_a_formula_that_only_just_fits_keeps_its_size_as_the_scroll_bar_comes_and_goes(qtbot):
    text, content = RichText(), QWidget()
    text.set_text([Span(WIDE_AND_TALL, kind="math")])
    content.setLayout(column(text))
    area = FittedScrollArea(content)
    qtbot.addWidget(area)
    area.show()
    sizes, bars = set(), set()
    for height in range(10, 70):
        area.resize(150, height)
        spin()
        spin()
        sizes.add(text.size().toTuple())
        bars.add(area.verticalScrollBar().isVisible())
    assert bars == {True, False} and len(sizes) == 1

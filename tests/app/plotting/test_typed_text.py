"""Mathematics in the titles and labels of an exported figure."""

import io
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest

from app.errors import LabError
from app.plotting.formula import check_typed_formula
from app.plotting.layout import COLUMN, PageLayout
from app.plotting.page import Page, page, page_style
from app.plotting.plot import Axis, Plot, Value
from app.plotting.typed_text import TypedText, as_typed, formulas_in

LAYOUT = PageLayout(COLUMN)
EMPTY = Plot("", Axis("", 0, 1), Axis("", 0, 1), ())


def words(plot):
    svg = ElementTree.fromstring(page([plot], LAYOUT, "svg"))
    return ["".join(each.itertext()) for each in svg.iterfind(".//{*}text")]


@pytest.mark.parametrize(
    ("typed", "formulas"),
    [
        (r"$\alpha$ and $x^2$", [r"\alpha", "x^2"]),
        ("From $1 to $2", []),
        (r"\$a\$ and $b$", ["b"]),
        ("$ a $", []),
    ],
)
def test_what_counts_as_a_formula(typed, formulas):
    assert formulas_in(typed) == formulas


@pytest.mark.parametrize("name", [r"cost $\alpha$", r"a\$b$c$", "$$"])
def test_a_tables_name_stays_text_even_in_a_box_that_is_edited(name):
    assert name in words(replace(EMPTY, x=Axis(name, 0, 1)))
    assert f"{name}!" in words(replace(EMPTY, x=Axis(TypedText(as_typed(name) + "!"), 0, 1)))


def test_tall_formulas_wrap_and_keep_clear_of_all_else():
    text = TypedText(r"The sum $\sum_{i=1}^N w_i x_i$ of inputs, over $\dfrac{1}{\sqrt{N}}$ each")
    plot = Plot(text, Axis(text, 0, 1), Axis(text, 0, 1), (), subtitle=text, caption="Caption.")
    with page_style([plot], LAYOUT):
        figure = Page([[plot]], LAYOUT).figure([plot])
        figure.set_dpi(400)
        figure.savefig(io.BytesIO())
        boxes = [each.get_window_extent().padded(-3) for each in figure.texts]
        boxes.append(figure.axes[0].get_tightbbox())
    assert sum(each.get_parse_math() for each in figure.texts) == 8
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for box in boxes)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        (r"\alpah", "alpah is unknown"),
        (r"\frac{1", "Check its TeX"),
        ("误差", "outside the"),
    ],
)
def test_bad_mathematics_is_refused_with_its_cause(formula, cause):
    with pytest.raises(LabError, match=cause):
        check_typed_formula(formula)


def test_a_formula_wider_than_the_page_is_refused():
    with pytest.raises(LabError, match="too long for this size"):
        words(replace(EMPTY, title=TypedText("$" + "x+" * 40 + "x$")))


def test_the_caption_gives_the_values():
    plot = replace(EMPTY, values=(Value("Mistakes", "3 of 40"), Value("Noise", "0.1")))
    assert "Mistakes: 3 of 40. Noise: 0.1." in words(plot)

"""The order in which the Tab key goes through the widgets."""

from PySide6.QtWidgets import QCheckBox, QLayoutItem, QWidget
from shiboken6 import Shiboken

from tests.ui.driver import spin
from ui.tab_order import order_tab_key
from ui.widgets import column, row


def test_tab_follows_nested_layouts(qapp):
    root, inner = QWidget(), QWidget()
    d, c, b, a = (QCheckBox(root) for _ in range(4))
    inner.setLayout(column(c))
    root.setLayout(column(a, row(None, b, inner), d))
    order_tab_key(root)
    chain = [a]
    while chain[-1] is not d:
        chain.append(chain[-1].nextInFocusChain())
    assert [each for each in chain if isinstance(each, QCheckBox)] == [a, b, c, d]


def test_a_deleted_widget_leaves_no_wrapper_of_freed_memory(qapp):
    """Such a wrapper is taken for the next object at its address, and the process crashes."""

    def wrapped_items():
        return sum(isinstance(each, QLayoutItem) for each in Shiboken.getAllValidWrappers())

    root, box = QWidget(), QCheckBox()
    root.setLayout(column(box))
    before = wrapped_items()
    order_tab_key(root)
    box.deleteLater()
    spin()
    assert root.layout().count() == 0 and wrapped_items() <= before

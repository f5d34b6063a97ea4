"""The bar under the menus: Home and the tabs, or else the bar of a lesson or of marking."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFrame, QTabBar, QWidget

from app.scenes.registry import TABS
from app.scenes.scene import Tab
from ui.theme import GAP, styled
from ui.widgets import button, column, named, row, rule


class TopBar(QFrame):
    home_chosen = Signal()
    tab_chosen = Signal(str)
    menus_wanted = Signal()

    def __init__(self, lesson_bar: QWidget, marking_bar: QWidget) -> None:
        super().__init__()
        styled(self, "panel")
        self._lesson_bar = lesson_bar
        self._marking_bar = marking_bar
        self.tabs = named(QTabBar(expanding=False, drawBase=False), "Tabs")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.addTab("Home")
        for tab in TABS.values():
            self.tabs.addTab(tab.title)
        self.tabs.currentChanged.connect(self._choose)
        self.menu_button = button("Menu", self.menus_wanted.emit, "Everything in the menu bar")
        styled(self.menu_button, "link").hide()
        places = row(self.tabs, lesson_bar, marking_bar)
        parts = row(places, self.menu_button, stretch=places)
        parts.setContentsMargins(GAP, 0, GAP, 0)
        self.setLayout(column(parts, rule(), gap=0))

    def _choose(self, index: int) -> None:
        if index == 0:
            self.home_chosen.emit()
        else:
            self.tab_chosen.emit(list(TABS)[index - 1])

    def show_tab(self, tab: Tab | None) -> None:
        """With no tab, Home is on show."""
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(TABS).index(tab.name) + 1 if tab else 0)
        self._show_only(self.tabs)

    def show_lesson_bar(self) -> None:
        self._show_only(self._lesson_bar)

    def show_marking_bar(self) -> None:
        self._show_only(self._marking_bar)

    def _show_only(self, bar: QWidget) -> None:
        for other in {self.tabs, self._lesson_bar, self._marking_bar} - {bar}:
            other.hide()
        bar.show()

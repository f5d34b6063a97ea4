"""Home takes the place of the plots, until something is chosen or the Lab changes."""

from functools import cached_property, partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from ui.appearance import Appearance
from ui.document import Document
from ui.home.card import Card
from ui.home.contents import HomeContents
from ui.lessons.lesson_player import LessonPlayer
from ui.tab_order import order_tab_key
from ui.theme import LARGE_GAP
from ui.widgets import ScrollArea


class Home(ScrollArea):
    opening = Signal()
    closed = Signal()
    table_wanted = Signal()
    figure_chosen = Signal(str)

    def __init__(
        self, document: Document, appearance: Appearance, lesson_player: LessonPlayer
    ) -> None:
        super().__init__()
        self._document = document
        self._appearance = appearance
        self._lesson_player = lesson_player
        self.setAccessibleName("Home")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.hide()
        document.changed.connect(self.leave)
        appearance.changed.connect(self._follow_appearance)

    @cached_property
    def contents(self) -> HomeContents:
        """It is made when Home is first opened."""
        contents = HomeContents(self._appearance)
        contents.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        contents.lesson_chosen.connect(self._lesson_player.open)
        contents.scene_chosen.connect(self._show_scene)
        contents.figure_chosen.connect(self.figure_chosen)
        introduction = contents.introduction
        introduction.table_button.clicked.connect(self.table_wanted)
        introduction.scenes_button.clicked.connect(self._go_to_scenes)
        introduction.figures_button.clicked.connect(self._go_to_figures)
        for card in contents.findChildren(Card):
            card.stepped.connect(partial(self._step, card))
        self.setWidget(contents)
        order_tab_key(contents)
        return contents

    def toggle(self) -> None:
        if self.isHidden():
            self.open()
        else:
            self.leave()

    def open(self) -> None:
        self.opening.emit()  # first, since a box that loses the keyboard may make an edit
        self._show_progress()
        self.show()
        self.verticalScrollBar().setValue(0)
        self.contents.introduction.main_button.setFocus()

    def _show_progress(self) -> None:
        """Until someone signs in, it is that of the last student. A lecture shows nobody's."""
        sign_in = self._lesson_player.sign_in
        student = sign_in.student or next(iter(sign_in.students.known()), None)
        self.contents.show_progress(None if self._appearance.presenting else student)

    def _follow_appearance(self) -> None:
        if not self.isHidden():
            self._show_progress()

    def leave(self) -> None:
        if not self.isHidden():
            self.window().setFocus()  # or Qt would pass the keyboard from card to card
            self.hide()
            self.closed.emit()

    def take_focus(self) -> None:
        if not self.isAncestorOf(QApplication.focusWidget() or self.window()):
            self.contents.introduction.main_button.setFocus()

    def turn_page(self, direction: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + direction * bar.pageStep() * 4 // 5)

    def _show_scene(self, name: str) -> None:
        if self._document.visiting:
            self._lesson_player.leave()
        self._document.go_to_scene(name)

    def _go_to_scenes(self) -> None:
        self._go_to(self.contents.scenes_heading, next(iter(self.contents.scene_cards.values())))

    def _go_to_figures(self) -> None:
        self._go_to(self.contents.figures_heading, next(iter(self.contents.figure_cards.values())))

    def _go_to(self, heading: QWidget, first_card: Card) -> None:
        first_card.setFocus()
        self.verticalScrollBar().setValue(heading.mapTo(self.contents, QPoint()).y() - LARGE_GAP)

    def _step(self, card: Card, across: int, down: int) -> None:
        rows = [row for grid in self.contents.grids for row in grid.rows]
        if across:
            cards = [each for row in rows for each in row]
            target = cards[min(max(cards.index(card) + across, 0), len(cards) - 1)]
        else:
            number = next(number for number, row in enumerate(rows) if card in row)
            other = rows[min(max(number + down, 0), len(rows) - 1)]
            target = other[min(rows[number].index(card), len(other) - 1)]
        target.setFocus()
        self.ensureWidgetVisible(target, 0, 3 * self._appearance.em)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space must not reach the window, which would play the scene behind Home."""
        if event.key() == Qt.Key.Key_Space:
            self.turn_page(1)
        else:
            super().keyPressEvent(event)

"""The Contents page: a card for each scene and lesson. It takes the place of the plots."""

from functools import partial
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from app import lessons
from app.lessons.contents import Entry, entries
from app.model.lab import DEFAULT
from app.scenes.navigation import scene_of
from ui.appearance import Appearance
from ui.document import Document
from ui.lessons.lesson_player import LessonPlayer
from ui.widgets import button
from ui.window.contents_card import Card

_CARD_EMS = 15  # the least width of a card


class Contents(QScrollArea):
    opening = Signal()
    closed = Signal()

    def __init__(
        self, document: Document, appearance: Appearance, lesson_player: LessonPlayer
    ) -> None:
        super().__init__()
        self._document = document
        self._appearance = appearance
        self._lesson_player = lesson_player
        self.cards: list[Card] = []  # made on first use
        self._groups: list[tuple[QLabel, list[Card]]] = []
        self._rows: list[list[Card]] = []
        self._sheet = QWidget()
        self.button = button("Contents", self.toggle, "See every scene and lesson (F3)")
        self.button.setCheckable(True)
        self.setAccessibleName("Contents")
        self.setWidget(self._sheet)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.hide()
        document.changed.connect(self.leave)
        appearance.changed.connect(self._reflow)

    def toggle(self) -> None:
        if self.isHidden():
            self.open()
        else:
            self.leave()

    def open(self) -> None:
        self.opening.emit()  # first, since a box that loses the keyboard may make an edit
        if not self.cards:
            self._build()
        for card in self.cards:
            card.set_on_show(self._is_on_show(card.entry))
        self.button.setChecked(True)
        self.show()
        self._reflow()
        self.verticalScrollBar().setValue(0)
        self.take_focus()

    def leave(self) -> None:
        if not self.isHidden():
            self.button.setChecked(False)
            self.window().setFocus()  # or Qt would pass the keyboard from card to card
            self.hide()
            self.closed.emit()

    def take_focus(self) -> None:
        """Go to the card on show. From the opening scene, start at the top, with lesson 1."""
        focused = [card for card in self.cards if card.hasFocus()]
        opening = scene_of(DEFAULT)
        on_show = [card for card in self.cards if card.on_show and card.entry.target is not opening]
        (focused or on_show or self.cards)[0].setFocus()

    def _build(self) -> None:
        for words, members in groupby(entries(), lambda entry: entry.heading):
            heading = QLabel(words, self._sheet, wordWrap=True)
            cards = [Card(entry, self._appearance, self._sheet) for entry in members]
            self._groups.append((heading, cards))
            self.cards += cards
        for card in self.cards:
            card.clicked.connect(partial(self._choose, card.entry))
            card.stepped.connect(partial(self._step, card))
            card.focused.connect(partial(self._scroll_to, card))

    def _is_on_show(self, entry: Entry) -> bool:
        lesson = self._lesson_player.lesson if self._document.in_lesson else None
        if isinstance(entry.target, Path):
            return lesson is not None and lesson.title == lessons.title_of(entry.target)
        return lesson is None and entry.target is scene_of(self._document.lab)

    def _choose(self, entry: Entry, _checked: bool = False) -> None:
        if isinstance(entry.target, Path):
            self._lesson_player.open(entry.target)
            return
        if self._document.visiting:
            self._lesson_player.leave()
        self._document.go_to_scene(entry.target.name)

    def _step(self, card: Card, across: int, down: int) -> None:
        if across:
            index = self.cards.index(card) + across
            self.cards[min(max(index, 0), len(self.cards) - 1)].setFocus()
            return
        number, row = next((n, row) for n, row in enumerate(self._rows) if card in row)
        if 0 <= number + down < len(self._rows):
            other = self._rows[number + down]
            other[min(row.index(card), len(other) - 1)].setFocus()

    def _scroll_to(self, card: Card) -> None:
        """Bring a card into sight, with room for the heading that may be above it."""
        spare = max(self.viewport().height() - card.height(), 0) // 2
        self.ensureWidgetVisible(card, 0, min(4 * self._appearance.em, spare))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._reflow()

    def _reflow(self) -> None:
        if self.isHidden():
            return
        em = self._appearance.em
        gap = round(0.8 * em)
        font = QFont()
        font.setPixelSize(round(1.45 * em))
        font.setBold(True)
        room = self.viewport().width() - gap
        columns = max(room // (_CARD_EMS * em + gap), 1)
        width = room // columns - gap
        top = 0
        self._rows = []
        for heading, cards in self._groups:
            heading.setFont(font)
            heading.setGeometry(gap, top + gap, room - gap, heading.heightForWidth(room - gap))
            top = heading.geometry().bottom() + gap // 2
            for first in range(0, len(cards), columns):
                self._rows.append(row := cards[first : first + columns])
                height = max(card.heightForWidth(width) for card in row)
                for place, card in enumerate(row):
                    card.setGeometry(gap + place * (width + gap), top, width, height)
                top += height + gap
        self._sheet.resize(self.viewport().width(), top)
        self.verticalScrollBar().setSingleStep(2 * em)
        if focused := next((card for card in self.cards if card.hasFocus()), None):
            self._scroll_to(focused)

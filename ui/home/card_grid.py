"""Cards in rows, as many to a row as the width allows."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ui.appearance import Appearance
from ui.home.card import Card
from ui.theme import GAP

_CARD_EMS = 13.5  # the least width of a card
_MOST_COLUMNS = 6
_GAP = 3 * GAP // 2


class CardGrid(QWidget):
    def __init__(self, cards: list[Card], appearance: Appearance) -> None:
        super().__init__()
        self.cards = cards
        self._appearance = appearance
        self.rows: list[list[Card]] = []
        for card in cards:
            card.setParent(self)
        appearance.changed.connect(self.arrange)

    def _cards_on_show(self, columns: int) -> list[Card]:
        return self.cards

    def arrange(self) -> None:
        room = self.width() + _GAP
        fitting = int(room // (_CARD_EMS * self._appearance.em + _GAP))
        columns = min(max(fitting, 1), _MOST_COLUMNS)
        width = room // columns - _GAP
        shown = self._cards_on_show(columns)
        self.rows = [shown[first : first + columns] for first in range(0, len(shown), columns)]
        top = 0
        for row in self.rows:
            height = max(card.height_at(width) for card in row)
            for place, card in enumerate(row):
                card.setGeometry(place * (width + _GAP), top, width, height)
            top += height + _GAP
        for card in self.findChildren(Card):
            card.setVisible(card in shown)
        self.setFixedHeight(max(top - _GAP, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.arrange()


class FoldedCardGrid(CardGrid):
    """It has a single row, which holds the current card, until its last card unfolds the rest."""

    def __init__(self, cards: list[Card], appearance: Appearance) -> None:
        super().__init__(cards, appearance)
        self._is_folded = True
        self.more = Card(appearance, "More")
        self.more.setParent(self)
        self.more.clicked.connect(self.unfold)

    def _cards_on_show(self, columns: int) -> list[Card]:
        if not self._is_folded or len(self.cards) <= columns:
            return self.cards
        count = max(columns - 1, 1)
        current = next((place for place, card in enumerate(self.cards) if card.is_current), 0)
        first = min(max(current + 1 - count, 0), len(self.cards) - count)
        self.more.set_words(f"{len(self.cards) - count} more", f"Show all {len(self.cards)}")
        return [*self.cards[first : first + count], self.more]

    def unfold(self) -> None:
        if self.more.hasFocus():  # it is about to be hidden
            following = next(card for card in self.cards if card.isHidden())
            following.show()
            following.setFocus()
        self._is_folded = False
        self.arrange()

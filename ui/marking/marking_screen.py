"""Marking takes the place of the plots, as Home does. Its parts are made when first needed."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QStackedWidget, QWidget

from ui.appearance import Appearance
from ui.document import Document
from ui.theme import styled
from ui.widgets import button, row

if TYPE_CHECKING:
    from ui.marking.results import Results
    from ui.marking.session import MarkingSession
    from ui.marking.start_form import StartForm

_PAGE_KEYS = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}
_EXPORT = QKeySequence("Ctrl+E")


class MarkingScreen(QStackedWidget):
    opening = Signal()
    closed = Signal()
    drawn = Signal()

    def __init__(self, document: Document, appearance: Appearance) -> None:
        super().__init__()
        self._document = document
        self._appearance = appearance
        self.setAccessibleName("Mark homework")
        self.exit = styled(button("← Leave marking", self.leave, "The marking is saved."), "link")
        self.bar = QWidget()  # in the place of the tabs
        self.bar.setLayout(row(self.exit, None, margin=2))
        self.bar.hide()
        self.hide()
        document.changed.connect(self.leave)
        appearance.changed.connect(self._draw)

    @cached_property
    def session(self) -> "MarkingSession":
        from ui.marking.session import MarkingSession

        session = MarkingSession(self, self._document)
        session.changed.connect(self._draw)
        return session

    @cached_property
    def start(self) -> "StartForm":
        from ui.marking.start_form import StartForm

        form = StartForm(self.session)
        self.addWidget(form)
        return form

    @cached_property
    def results(self) -> "Results":
        from ui.marking.results import Results

        results = Results(self.session, self._appearance)
        results.page_chosen.connect(self.drawn)
        self.addWidget(results)
        return results

    @property
    def _on_show(self) -> "Results | StartForm":
        return self.results if self.session.marking else self.start

    def open(self) -> None:
        self.opening.emit()
        self.show()
        self._draw()
        self.take_focus()

    def leave(self) -> None:
        if not self.isHidden():
            self.window().setFocus()
            self.hide()
            self.closed.emit()

    def take_focus(self) -> None:
        self._on_show.take_focus()

    def _draw(self) -> None:
        if self.isHidden():
            return
        is_new = self.currentWidget() is not self._on_show
        self.setCurrentWidget(self._on_show)
        if is_new and self.session.marking:
            self.results.page = self.results.table
        self._on_show.draw()
        if is_new:
            self.take_focus()
        self.drawn.emit()

    @property
    def can_undo(self) -> bool:
        """Not under the statistics, since the message about it would name a student."""
        return self.session.has_marks_to_undo and not self._shows_statistics()

    def undo(self) -> None:
        if self.session.marking and not self._shows_statistics():
            self.session.undo_mark()

    def _shows_statistics(self) -> bool:
        return bool(self.session.marking) and self.results.page is self.results.statistics

    def turn_page(self, direction: int) -> None:
        if self._shows_statistics():
            self.results.statistics.turn_page(direction)

    def event(self, event: QEvent) -> bool:
        """Keys are kept from the menus where those would act on the Lab, which is out of sight."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            is_edit = any(map(event.matches, (keys.Undo, keys.Redo, keys.Paste)))
            turns_own_page = event.key() in _PAGE_KEYS and not self._shows_statistics()
            if is_edit or turns_own_page or QKeySequence(event.keyCombination()) == _EXPORT:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space must not reach the window, which would play the scene behind."""
        if QKeySequence(event.keyCombination()) == _EXPORT and self.session.marking:
            page = self.results.statistics if self._shows_statistics() else self.results
            page.export.click()
        elif event.matches(QKeySequence.StandardKey.Undo):
            if not event.isAutoRepeat():
                self.undo()
        elif event.key() != Qt.Key.Key_Space:
            super().keyPressEvent(event)

"""The list of numbers to quote. The workers compute them, so the window never waits."""

from collections.abc import Hashable, Iterable
from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from app.errors import LabError
from app.lessons import Step
from app.lessons.editing import quoting
from app.lessons.editing.quoting import Place, Quote
from app.model.lab import DEFAULT
from app.running.experiment import Request
from app.running.scheduler import Scheduler
from app.scenes.registry import COMMANDS
from app.words import shortened
from ui.controls.inputs import Combo
from ui.lesson_editor.step_part import StepPart, lab_of
from ui.widgets import Text, button, column, named, row


class NumberPicker(QWidget):
    changed = Signal()  # it needs other results from the workers
    closed = Signal(object)  # the Quote, or None

    def __init__(self, scheduler: Scheduler) -> None:
        super().__init__()
        self._scheduler = scheduler
        self._lab = DEFAULT
        self._of: StepPart = "answer"
        self.quotes: list[Quote] = []
        self._settings: list[Quote] = []
        self._part: StepPart = "answer"
        self._places: list[Place] = []
        self._rows: list[Place] = []
        self.source = Combo("Numbers of")
        self.place = Combo("Where")
        self.row = Combo("Row")
        self.list = named(QTreeWidget(), "Numbers")
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setColumnCount(2)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.heading = Text(bold=True)
        self.note = Text()
        self.insert = button("Use this number", self._take)
        self.cancel = button("Cancel", lambda: self.closed.emit(None))
        parts = self.heading, self.source, self.place, self.row, self.list, self.note
        self.setLayout(column(*parts, row(self.insert, self.cancel), gap=4))
        self.source.activated.connect(self._list_places)
        self.place.activated.connect(self.changed)
        self.row.activated.connect(self.changed)
        self.list.itemDoubleClicked.connect(self._take)
        self.hide()

    def open(
        self, step: Step, part: StepPart, heading: str = "", *, of: StepPart = "answer"
    ) -> None:
        """Settings are quoted from the view of `part`, and numbers are computed from that of `of`.

        With a `heading`, the number is for a box and not for a text, so no settings are offered.
        """
        self._lab = lab_of(step, of)
        self._of = of
        self._part = part
        self._settings = quoting.setting_quotes(lab_of(step, part))
        self.heading.set_text(heading or "Quote a number")
        self.source.clear()
        for name in quoting.experiments_of(self._lab):
            summary = COMMANDS[name].summary
            self.source.addItem(summary[0].upper() + summary[1:], name)
        if not heading:
            self.source.addItem("The settings", "")
        self.show()
        self.list.setFocus()
        self._list_places()

    def _list_places(self) -> None:
        name = self.source.currentData()
        self._places = quoting.places_in(name, self._lab) if name else []
        self._rows = []
        _fill_combo(self.place, self._places)
        self.place.setVisible(bool(name))
        self.changed.emit()

    def wanted(self) -> dict[Hashable, Request]:
        if not self.isHidden() and self._places:
            place = self._places[self.place.currentIndex()]
            name = self.source.currentData()
            with suppress(LabError):  # `draw` will say why
                return {self: quoting.reading_at(place, name, self._lab).request}
        return {}

    def _find(self) -> tuple[list[Quote], str]:
        """The numbers to list, and the note to put under them."""
        note = f"These are the values in the {self._of}'s view."
        if not self.source.count():
            return [], "This scene has no computed numbers."
        if not self._places:
            return self._settings, f"These are the values in the {self._part}'s view."
        place = self._places[self.place.currentIndex()]
        name = self.source.currentData()
        reading = quoting.reading_at(place, name, self._lab)
        result = self._scheduler.result(self)
        if not result or result.lab != reading.request.inputs:
            return [], "The numbers are being computed…"
        if place is quoting.ROW:
            if (rows := quoting.rows_of(result)) != self._rows:
                self._rows = rows
                _fill_combo(self.row, rows)
            if not rows:
                return [], "There is no row that a number names. Choose another place."
            place = rows[self.row.currentIndex()]
            reading = quoting.reading_at(place, name, self._lab)
        running = any(job.request == reading.request for job in self._scheduler.jobs)
        note += " The run goes on." if running else ""
        return quoting.column_quotes(place, reading, result), note

    def draw(self) -> None:
        try:
            quotes, note = self._find()
        except LabError as error:
            quotes = []
            note = str(error)
        self.note.set_text(note)
        has_rows = bool(self._rows) and self._places[self.place.currentIndex()] is quoting.ROW
        self.row.setVisible(has_rows)
        self.insert.setEnabled(bool(quotes))
        if [quote.name for quote in quotes] != [quote.name for quote in self.quotes]:
            self.list.clear()
            self.list.addTopLevelItems([QTreeWidgetItem([quote.label]) for quote in quotes])
            self.list.setCurrentIndex(self.list.model().index(0, 0))
        self.quotes = quotes
        for number, quote in enumerate(quotes):
            if item := self.list.topLevelItem(number):
                item.setText(1, shortened(quote.value, 16))
                item.setToolTip(0, quote.label)

    def _take(self) -> None:
        if self.quotes:
            self.closed.emit(self.quotes[self.list.currentIndex().row()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._take()
        elif event.key() == Qt.Key.Key_Escape:
            self.closed.emit(None)
        else:
            event.ignore()


def _fill_combo(combo: Combo, places: Iterable[Place]) -> None:
    combo.clear()
    combo.addItems([place.label for place in places])

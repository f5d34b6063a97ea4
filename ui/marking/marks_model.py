"""The students and their marks, as Qt's table asks for them: one cell at a time."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from app.homework.marking.class_marking import Marking
from app.homework.marking.class_rows import Cell, Question, Row, written_points
from app.lessons.stored_answers.homework_answers import points_in_words
from app.words import shortened
from ui.appearance import Appearance
from ui.marking.signs import Sign, picture_of, sign_of

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

NUMBER, NAME, TOTAL, FIRST_QUESTION = range(4)  # the columns
_ROOT = QModelIndex()


class MarksModel(QAbstractTableModel):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self.rows: list[Row] = []  # a copy, since a worker may replace the marking's
        self._questions: list[Question] = []

    def follow(self, marking: Marking) -> None:
        """While the students and the questions are the same, the view keeps its place."""
        rows = list(marking.rows)
        has_same_students = [row.key for row in rows] == [row.key for row in self.rows]
        if has_same_students and marking.questions == self._questions:
            self.rows = rows
            last = self.index(self.rowCount() - 1, self.columnCount() - 1)
            self.dataChanged.emit(self.index(0, 0), last)
        else:
            self.beginResetModel()
            self.rows = rows
            self._questions = list(marking.questions)
            self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else FIRST_QUESTION + len(self._questions)

    def cell_at(self, index: Index) -> Cell | None:
        if index.column() < FIRST_QUESTION:
            return None
        return self.rows[index.row()].cells[index.column() - FIRST_QUESTION]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role != Role.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        if section < TOTAL:
            return "Number" if section == NUMBER else "Name"
        if section == TOTAL:
            return f"Total\n{points_in_words(sum(each.points for each in self._questions))}"
        question = self._questions[section - FIRST_QUESTION]
        return f"{question.label}\n{points_in_words(question.points)}"

    def data(self, index: Index, role: int = 0) -> object:
        if cell := self.cell_at(index):
            return self._of_cell(cell, role)
        if role != Role.DisplayRole:
            return None
        row = self.rows[index.row()]
        if index.column() == TOTAL:
            return written_points(row.points) + (" so far" if row.open_marks else "")
        return shortened(row.number if index.column() == NUMBER else row.name)

    def _of_cell(self, cell: Cell, role: int) -> object:
        appearance = self._appearance
        sign = sign_of(cell)
        points = "" if cell.points is None else written_points(cell.points)
        if role == Role.DisplayRole:
            return points or "open"
        if role == Role.AccessibleTextRole:
            return f"{sign.value} {points}".strip()
        if role == Role.DecorationRole:
            return picture_of(sign, appearance.colours, appearance.em, appearance.pixel_ratio)
        if role == Role.BackgroundRole and sign is Sign.OPEN:
            return QColor(appearance.colours.warning_fill)
        return None

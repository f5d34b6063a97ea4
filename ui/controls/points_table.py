"""The points as a table: type, paste and delete, all with undo and without a mouse."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from app.data import table_points, tables, typed_numbers
from app.model.lab import Lab
from app.model.points import Point, Points
from app.plotting.columns import csv_text
from app.words import shortened
from ui.controls.inputs import TypingBox
from ui.document import Document
from ui.theme import GAP, styled
from ui.widgets import button, column, row

Index = QModelIndex | QPersistentModelIndex
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole)
_CLASS = 2  # the column after x and y
_MOST_DIGITS = 6
_FEW_ROWS = 10  # for a range of cells, Qt paints the whole table


def paste_points(document: Document) -> None:
    """Add the clipboard's rows to the points. With no points yet, they are read as a new table."""
    lab = document.lab
    text = QApplication.clipboard().text()
    with document.reporting_errors():
        if lab.points:
            points = lab.points
            classes = points.positive, points.negative
            sample = tables.pasted_points(text, *classes, points.column_names)
            document.load_points(table_points.pasted(points, sample))
        else:
            sample = tables.extract(tables.parse_sheet(text))
            document.import_points(table_points.imported(sample, lab.seed))
        document.inform(sample.summary())


def _cells(points: Points, labels: NDArray[np.int64]) -> NDArray[np.float64]:
    """A column for each point, with all that its row shows. The true label tells of a flip."""
    _, _, true_labels = points.labelled(0)
    return np.array([points.x, points.y, labels, true_labels])


class PointsModel(QAbstractTableModel):
    """Coordinates are in the axes' own units, and classes are as noise has left them."""

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self._document = document
        self.points = Points()
        self.labels = np.empty(0, dtype=np.int64)

    def show_lab(self, lab: Lab) -> None:
        """Only the rows that differ are announced, since painting a table is slow."""
        points = lab.points
        _, _, labels = points.labelled(lab.noise)
        common = min(len(self.points), len(points))
        before = _cells(self.points, self.labels)[:, :common]
        after = _cells(points, labels)[:, :common]
        renamed = replace(self.points, items=()) != replace(points, items=())
        changed_rows = np.flatnonzero(np.any(before != after, axis=0) | renamed).tolist()
        self._take(points, labels)
        self._announce(changed_rows)
        if renamed:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, _CLASS)

    def _take(self, points: Points, labels: NDArray[np.int64]) -> None:
        """Qt must be told of added or removed rows both before and after the change."""
        old_count = len(self.points)
        new_count = len(points)
        if new_count < old_count:
            self.beginRemoveRows(QModelIndex(), new_count, old_count - 1)
        elif new_count > old_count:
            self.beginInsertRows(QModelIndex(), old_count, new_count - 1)
        self.points = points
        self.labels = labels
        if new_count < old_count:
            self.endRemoveRows()
        elif new_count > old_count:
            self.endInsertRows()

    def _announce(self, rows: list[int]) -> None:
        for place in rows[:_FEW_ROWS]:
            for part in range(self.columnCount()):
                self.dataChanged.emit(self.index(place, part), self.index(place, part))
        if len(rows) > _FEW_ROWS:
            self.dataChanged.emit(self.index(rows[0], 0), self.index(rows[-1], _CLASS))

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.points)

    def columnCount(self, parent: Index | None = None) -> int:
        return 3

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return shortened((self.points.x_scale.name, self.points.y_scale.name, "Class")[section])
        return super().headerData(section, orientation, role)

    def value(self, place: int, part: int) -> float | str:
        point = self.points.items[place]
        if part == _CLASS:
            return self.points.class_name(self.labels[place])
        return (self.points.x_scale, self.points.y_scale)[part].value(point[part])

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in _TEXT_ROLES:
            return None
        value = self.value(index.row(), index.column())
        if isinstance(value, str):
            flipped = self.labels[index.row()] != self.points.items[index.row()].label
            return (
                f"{value} (flipped)" if flipped and role == Qt.ItemDataRole.DisplayRole else value
            )
        if role == Qt.ItemDataRole.EditRole:
            return f"{value:.15g}"
        return self.rounded(index, _MOST_DIGITS)

    def rounded(self, index: Index, digits: int) -> str:
        scale = (self.points.x_scale, self.points.y_scale)[index.column()]
        return scale.text(self.points.items[index.row()][index.column()], digits)

    def setData(self, index: Index, text: Any, role: int = 0) -> bool:
        if text != self.data(index, Qt.ItemDataRole.EditRole):
            with self._document.reporting_errors():
                self._document.set_points(self._typed(index.row(), index.column(), str(text)))
                self.show_lab(self._document.lab)
                if index.column() != _CLASS and (note := typed_numbers.coordinate(str(text)).note):
                    self._document.inform(note)
        return True

    def _typed(self, place: int, part: int, text: str) -> Points:
        points = self.points
        if part == _CLASS:
            label = tables.parse_label(text, points.positive, points.negative)
            return points if label == self.labels[place] else points.relabelled(place)
        return table_points.retyped(points, place, part, typed_numbers.coordinate(text).value)


class PointsTable(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.model = PointsModel(document, self)
        self.view = _View(self)
        self.view.setModel(self.model)
        self.view.setItemDelegate(_Delegate(self.view))
        self.view.setAccessibleName("Table of points")
        self.view.setTabKeyNavigation(False)
        self.view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.add = button("Add", self.add_row, "Add a point, and type its place (Insert)")
        self.paste = button("Paste", lambda: paste_points(document), "Rows of x, y and class")
        self.delete = button("Delete", self.delete_rows, "Delete the selected rows")
        buttons = [styled(each, "link") for each in (self.add, self.paste, self.delete)]
        self.setLayout(column(self.view, row(*buttons, None), margin=GAP))

    def show_lab(self, lab: Lab, draft: bool = False) -> None:
        if draft and len(lab.points) != len(self.model.points):
            return  # a new row makes Qt paint them all, so that waits until the drag rests
        place = self.view.currentIndex().row()
        self.model.show_lab(lab)
        if place >= 0 and not self.view.currentIndex().isValid():
            self.view.setCurrentIndex(self.model.index(min(place, len(lab.points) - 1), 0))

    def _selected(self) -> list[int]:
        return sorted({index.row() for index in self.view.selectedIndexes()})

    def add_row(self) -> None:
        with self._document.reporting_errors():
            points = self._document.lab.points.added(Point(0.5, 0.5, self._document.pen))
            self._document.set_points(points)
            self.show_lab(self._document.lab)
            self.view.setFocus()
            self.view.setCurrentIndex(self.model.index(len(points) - 1, 0))
            self.view.edit(self.view.currentIndex())

    def delete_rows(self) -> None:
        self._document.set_points(self._document.lab.points.without(self._selected()))
        self.view.clearSelection()
        self.show_lab(self._document.lab)

    def copy_rows(self) -> None:
        rows = self._selected()
        columns = {
            name: np.array([self.model.value(place, part) for place in rows])
            for part, name in enumerate(self.model.points.column_names)
        }
        QApplication.clipboard().setText(csv_text(columns, separator="\t"))


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self._view = view

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        """A number that is too long for its cell is rounded, where Qt would cut it off."""
        super().initStyleOption(option, index)
        model = index.model()
        if index.column() == _CLASS or not isinstance(model, PointsModel):
            return
        room = option.rect.width() - GAP
        for digits in range(_MOST_DIGITS, 1, -1):
            text = model.rounded(index, digits)
            if option.fontMetrics.horizontalAdvance(text) <= room:
                option.text = text
                return

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        box = TypingBox(parent, frame=False)
        box.editingFinished.connect(self._finished)
        return box

    def _finished(self) -> None:
        """As in other boxes, this signal enters the text, unless the view has closed the box."""
        box = self.sender()
        is_open = box is self._view.indexWidget(self._view.currentIndex())
        if isinstance(box, TypingBox) and is_open and box.isModified():
            box.setModified(False)
            self.commitData.emit(box)


class _View(QTableView):
    def __init__(self, table: PointsTable) -> None:
        super().__init__()
        self._table = table

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._table.delete_rows()
        elif event.key() == Qt.Key.Key_Insert:
            self._table.add_row()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self._table.copy_rows()
        else:
            super().keyPressEvent(event)

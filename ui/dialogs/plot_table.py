"""A plot, read as a table."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QHeaderView,
    QTableView,
    QWidget,
)

from app.plotting.columns import csv_text, drawn_columns, window_columns
from app.plotting.plot import Plot
from app.running.experiment import Columns
from ui.dialogs.reading import dialog_with_close
from ui.widgets import Text, named

Index = QModelIndex | QPersistentModelIndex


class ColumnsModel(QAbstractTableModel):
    def __init__(self, columns: Columns, parent: QWidget) -> None:
        super().__init__(parent)
        self._names = list(columns)
        self._values = list(columns.values())

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._values[0])

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return self._names[section]
        return super().headerData(section, orientation, role)

    def data(self, index: Index, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        value = self._values[index.column()][index.row()].item()
        return f"{value:.6g}".replace("nan", "") if isinstance(value, float) else str(value)


def show_numbers(parent: QWidget, plot: Plot, save: Callable[[Columns], None]) -> None:
    numbers = window_columns(plot)
    tables = [("The experiment's numbers", numbers)] if numbers else []
    tables.append(("Everything drawn, held curves included", drawn_columns(plot)))
    choice = named(QComboBox(), "Which numbers")
    choice.addItems([caption for caption, _ in tables])
    view = named(QTableView(), plot.title)
    view.setTabKeyNavigation(False)
    view.horizontalHeader().setResizeContentsPrecision(30)
    view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    def chosen() -> Columns:
        _, columns = tables[choice.currentIndex()]
        return columns

    def fill() -> None:
        view.setModel(ColumnsModel(chosen(), view))

    fill()
    choice.currentIndexChanged.connect(fill)
    note = Text("These numbers stay as they are when the lab changes.", italic=True)
    dialog, buttons = dialog_with_close(parent, plot.title, choice, view, note)
    copy = buttons.addButton("Copy all", QDialogButtonBox.ButtonRole.ActionRole)
    export = buttons.addButton("Save…", QDialogButtonBox.ButtonRole.ActionRole)
    copy.clicked.connect(lambda: QApplication.clipboard().setText(csv_text(chosen(), "\t")))
    export.clicked.connect(lambda: save(chosen()))
    dialog.show()
    view.setFocus()

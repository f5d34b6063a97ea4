"""The dialog's lists of a table's columns and of its classes."""

from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from app.data.tables import Sheet
from app.data.tables.feature_columns import Column
from app.words import counted

_ON = Qt.CheckState.Checked
_OFF = Qt.CheckState.Unchecked
_FIRST_VALUES = 8
_LONGEST_VALUE = 40


class TickTable(QTableWidget):
    """Rows of plain text, in which some cells have a box to tick. Only the user's ticks signal."""

    def __init__(self, name: str, headings: Sequence[str]) -> None:
        super().__init__(0, len(headings))
        self.setAccessibleName(name)
        self.setHorizontalHeaderLabels(headings)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        line = self.fontMetrics().height()
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(round(1.6 * line))
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setDefaultSectionSize(2 * line)
        header.setSectionsClickable(False)
        header.setMaximumSectionSize(13 * line)

    def cell(self, row: int, column: int) -> QTableWidgetItem:
        item = self.item(row, column)
        if item is None:
            item = QTableWidgetItem()
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
            self.setItem(row, column, item)
        return item

    def ticked(self, column: int) -> list[int]:
        return [row for row in range(self.rowCount()) if self.cell(row, column).checkState() == _ON]

    def set_ticks(
        self, column: int, ticked: Collection[int], *, without: Collection[int] = ()
    ) -> None:
        """Each row gets a box in this column, but for the rows `without` one."""
        with QSignalBlocker(self):
            for row in range(self.rowCount()):
                item = self.cell(row, column)
                if row in without:
                    item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                    item.setData(Qt.ItemDataRole.CheckStateRole, None)
                else:
                    item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsUserCheckable)
                    item.setCheckState(_ON if row in ticked else _OFF)

    def set_texts(self, column: int, texts: Sequence[str]) -> None:
        with QSignalBlocker(self):
            for row, text in enumerate(texts):
                self.cell(row, column).setText(text)
        self.widen(column)

    def widen(self, column: int) -> None:
        """A column never narrows, so that a box does not move to and fro under the pointer."""
        header = self.horizontalHeader()
        text_width = self.sizeHintForColumn(column) + self.fontMetrics().height() // 2
        needed = max(text_width, header.sectionSizeHint(column))
        self.setColumnWidth(column, max(needed, self.columnWidth(column)))


class ColumnList(TickTable):
    """A row for each of the table's columns."""

    NAME, ROLE, KIND, CATEGORIES, GAPS, VALUES = range(6)

    def __init__(self, sheet: Sheet) -> None:
        headings = ["Column", "Role", "Kind", "Categories", "Gaps", "First values"]
        super().__init__("Columns of the table", headings)
        self.setRowCount(len(sheet.names))
        self.set_texts(self.NAME, sheet.names)
        self._values = [_first_values(sheet, i) for i in range(len(sheet.names))]
        self.horizontalHeader().setStretchLastSection(True)
        self.set_reasons({})
        self.hideColumn(self.CATEGORIES)

    def describe(self, columns: Sequence[Column], categories: Collection[int] = ()) -> None:
        kinds = [_kind(column, is_marked=i in categories) for i, column in enumerate(columns)]
        self.set_texts(self.KIND, kinds)
        self.set_texts(
            self.GAPS, [f"{column.gaps:,}" if column.gaps else "none" for column in columns]
        )

    def set_roles(self, roles: Mapping[int, str], *, otherwise: str) -> None:
        """The row of a column that has no role is paler."""
        palette = self.palette()
        rows = range(self.rowCount())
        with QSignalBlocker(self):
            for row in rows:
                ink = palette.text() if row in roles else palette.placeholderText()
                for column in range(self.columnCount()):
                    self.cell(row, column).setForeground(ink)
        self.set_texts(self.ROLE, [roles.get(row, otherwise) for row in rows])

    def set_reasons(self, reasons: Mapping[int, str]) -> None:
        """Why a column is left out is said before its first values."""
        with QSignalBlocker(self):
            for row, values in enumerate(self._values):
                reason = reasons.get(row)
                self.cell(row, self.VALUES).setText(f"({reason}) {values}" if reason else values)
        self.setColumnWidth(self.VALUES, 6 * self.fontMetrics().height())


class ClassList(TickTable):
    """A row for each class, with a box for each side."""

    NAME, ROWS, POSITIVE, NEGATIVE = range(4)

    def __init__(self) -> None:
        super().__init__("Classes, and their sides", ["Class", "Rows", "●", "▲"])
        self.horizontalHeader().setSectionResizeMode(self.NAME, QHeaderView.ResizeMode.Stretch)

    def offer(self, names: Sequence[str], sizes: Sequence[int]) -> None:
        self.setRowCount(len(names))
        self.set_texts(self.NAME, names)
        self.set_texts(self.ROWS, [f"{size:,}" for size in sizes])
        with QSignalBlocker(self):
            for row, name in enumerate(names):
                for column, side in ((self.POSITIVE, "positive"), (self.NEGATIVE, "negative")):
                    spoken = f"{name} is {side}"
                    self.cell(row, column).setData(Qt.ItemDataRole.AccessibleTextRole, spoken)


def _first_values(sheet: Sheet, column: int) -> str:
    cells = sheet.column(column)[:_FIRST_VALUES]
    return " · ".join(cell[:_LONGEST_VALUE] or "–" for cell in cells)


def _kind(column: Column, *, is_marked: bool) -> str:
    if is_marked:
        return f"{column.different} categories"
    return counted(column.different, "word") if column.kind == "words" else column.kind

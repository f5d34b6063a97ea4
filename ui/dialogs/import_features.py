"""Choosing a table's features, its label and the classes of each side."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QFormLayout,
    QGridLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from app.data.tables.feature_columns import TEXT, guess_label, objection
from app.data.tables.features import Imported, Sides, make_table, usual_sides
from app.data.tables.fields import Fields
from app.errors import LabError
from app.words import counted
from ui.dialogs.forms import FormDialog, add_box, first_rows
from ui.widgets import button, row

_ON = Qt.CheckState.Checked
_OFF = Qt.CheckState.Unchecked


class TickList(QListWidget):
    def __init__(self, caption: str) -> None:
        super().__init__()
        self.caption = QLabel(caption)
        self.caption.setBuddy(self)
        self.setAccessibleName(caption.replace("&", "").rstrip(" ●▲"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)

    @property
    def ticked(self) -> list[int]:
        return [place for place in range(self.count()) if self.item(place).checkState() == _ON]

    def offer(self, texts: Sequence[str], barred: Collection[int] = ()) -> None:
        self.clear()
        for place, text in enumerate(texts):
            item = QListWidgetItem(text)
            item.setCheckState(_OFF)
            if place in barred:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            self.addItem(item)

    def tick(self, places: Collection[int]) -> None:
        """Tick these items and no others, without sending a signal."""
        with QSignalBlocker(self):
            for place in range(self.count()):
                self.item(place).setCheckState(_ON if place in places else _OFF)


class FeaturesDialog(FormDialog):
    """`imported` holds the table, or None while the columns that are chosen make none."""

    def __init__(self, fields: Fields, file_name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent, f"Import a table of features from {file_name}")
        self.imported: Imported | None = None
        self._fields = fields
        self._name = file_name
        self._problem = ""
        self._objections = [objection(fields, i) for i in range(len(fields.columns))]
        self._classes: tuple[str, ...] = ()

        form = QFormLayout()
        self.label_box = add_box(form, "&Label column")
        self.label_box.addItems(fields.sheet.names)
        self._label = guess_label(fields)
        self.label_box.setCurrentIndex(self._label)
        self.features = TickList("&Features")
        self.positive = TickList("&Positive classes ●")
        self.negative = TickList("&Negative classes ▲")
        self.suggested = button("Tick the suggested", lambda: self._tick(self._suggested()))
        self.none = button("Tick none", lambda: self._tick(set()))
        self.message.setMinimumHeight(3 * self.fontMetrics().lineSpacing())

        grid = QGridLayout(self)
        grid.addLayout(form, 0, 0)
        for place, each in enumerate((self.features, self.positive, self.negative)):
            grid.addWidget(each.caption, 1, place)
            grid.addWidget(each, 2, place)
            grid.setColumnStretch(place, 2 if place else 3)
        grid.addLayout(row(self.suggested, self.none, None), 3, 0)
        grid.addWidget(first_rows(fields.sheet), 4, 0, 1, 3)
        grid.addWidget(self.message, 5, 0, 1, 3)
        grid.addWidget(self.buttons, 6, 0, 1, 3)
        grid.setRowStretch(2, 3)
        grid.setRowStretch(4, 2)
        self.ok_button.setDefault(True)
        self.resize_in_lines(60, 38)

        self._offer_features(self._suggested())
        self.label_box.activated.connect(self._choose_label)
        self.features.itemChanged.connect(self._read)
        self.positive.itemChanged.connect(partial(self._choose_class, self.positive, self.negative))
        self.negative.itemChanged.connect(partial(self._choose_class, self.negative, self.positive))

    @property
    def sides(self) -> Sides:
        positive, negative = (
            tuple(self._classes[place] for place in each.ticked)
            for each in (self.positive, self.negative)
        )
        return positive, negative

    def _suggested(self) -> set[int]:
        return {i for i, reason in enumerate(self._objections) if not reason} - {self._label}

    def _choose_label(self, column: int) -> None:
        old = self._label
        self._label = column
        freed = {old} & self._suggested()  # the former label may now be a feature
        self._offer_features((set(self.features.ticked) | freed) - {column})

    def _offer_features(self, ticked: set[int]) -> None:
        notes: list[str] = [*self._objections]
        notes[self._label] = "the label"
        names = zip(self._fields.sheet.names, notes, strict=True)
        self.features.offer(
            [f"{name} ({note})" if note else name for name, note in names],
            {self._label, *(i for i, reason in enumerate(self._objections) if reason == TEXT)},
        )
        self._tick(ticked)

    def _tick(self, features: set[int]) -> None:
        self.features.tick(features)
        self._read()

    def _read(self) -> None:
        try:
            self.imported = make_table(self._fields, self._name, self._label, self.features.ticked)
        except LabError as error:
            self.imported = None
            self._problem = str(error)
        else:
            table = self.imported.table
            sides = self.sides if table.classes == self._classes else usual_sides(table)
            self._classes = table.classes
            sizes = zip(table.classes, table.class_sizes.tolist(), strict=True)
            texts = [f"{name} ({counted(size, 'row')})" for name, size in sizes]
            for each, names in zip((self.positive, self.negative), sides, strict=True):
                each.offer(texts)
                each.tick([table.classes.index(name) for name in names])
        self._show()

    def _choose_class(self, side: TickList, other: TickList, _: QListWidgetItem) -> None:
        """A class that joins one side leaves the other."""
        other.tick(set(other.ticked) - set(side.ticked))
        self._show()

    def _show(self) -> None:
        text = self._problem
        if self.imported:
            text = self.imported.summary(old_encoding=self._fields.sheet.old_encoding)
            text += "" if all(self.sides) else " Tick at least one class on each side."
        self.message.setText(text)
        self.ok_button.setEnabled(self.imported is not None and all(self.sides))
        for each in (self.positive, self.negative):
            each.setEnabled(self.imported is not None)
        for control in (self.label_box, self.features, self.positive, self.negative):
            control.setAccessibleDescription(text)

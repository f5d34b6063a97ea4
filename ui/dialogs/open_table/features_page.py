"""Choosing a table's label, its features and the classes of each side."""

from PySide6.QtWidgets import QCheckBox, QTableWidgetItem

from app.data.selection import Selection, check_width, giveaway_features
from app.data.table_file import TableFile
from app.data.tables.cells import listed, quoted
from app.data.tables.feature_columns import describe_columns
from app.data.tables.features import Imported, Sides, evident_sides, make_table
from app.data.tables.fields import SheetFields
from app.data.tables.labels import evident_label, label_candidates
from app.errors import LabError
from app.limits import MAX_ROWS
from app.model.table import Table
from numerics.steps import finish
from ui.dialogs.open_table.lists import ClassList, ColumnList
from ui.dialogs.open_table.page import Page, captioned, choice_box
from ui.theme import GAP, LARGE_GAP, styled
from ui.widgets import button, column, row


class FeaturesPage(Page):
    """`imported` holds the table, or None while the columns that are chosen make none."""

    def __init__(self, file: TableFile, fields: SheetFields) -> None:
        super().__init__()
        self.imported: Imported | None = None
        self._file = file
        self._fields = fields
        self._described = describe_columns(fields)
        self._label = evident_label(fields)
        self._classes: tuple[str, ...] = ()
        self._problem = ""

        self.label_box = choice_box("Label column")
        self.label_box.addItems(fields.sheet.names)
        self.label_box.setCurrentIndex(-1 if self._label is None else self._label)
        self.classes = ClassList()
        self.columns = ColumnList(fields.sheet)
        self.suggested = button("Tick the suggested", lambda: self._tick(self._suggested()))
        self.none = button("Tick none", lambda: self._tick(set()))
        self.sample_box = QCheckBox(f"Use a &random {MAX_ROWS:,} of the rows")
        self._lay_out()
        self.sample_box.setVisible(file.has_too_many_rows)
        self._offer_categories()
        self._tick(self._suggested())

        self.label_box.activated.connect(self._choose_label)
        self.columns.itemChanged.connect(self._read)
        self.classes.itemChanged.connect(self._choose_class)
        self.sample_box.toggled.connect(self._show)

    def _lay_out(self) -> None:
        for each in (self.suggested, self.none):
            styled(each, "small-link")
            each.setAutoDefault(False)
        under_columns = row(self.suggested, self.none, None, self.sample_box, gap=GAP)
        left = column(captioned("&Columns: tick the features", self.columns), under_columns)
        right = column(
            captioned("&Label column", self.label_box),
            captioned("&Sides: positive ● or negative ▲", self.classes),
            gap=GAP,
        )
        body = row(left, right, gap=LARGE_GAP)
        body.setStretch(0, 3)
        body.setStretch(1, 1)
        self.setLayout(body)
        self.setFocusProxy(self.label_box)

    @property
    def sides(self) -> Sides:
        positive, negative = (
            tuple(self._classes[place] for place in self.classes.ticked(side))
            for side in (ClassList.POSITIVE, ClassList.NEGATIVE)
        )
        return positive, negative

    @property
    def _features(self) -> list[int]:
        return self.columns.ticked(ColumnList.NAME)

    def _suggested(self) -> set[int]:
        return {place for place, each in enumerate(self._described) if not each.objection}

    def _offer_categories(self) -> None:
        others = {i for i, each in enumerate(self._described) if not each.can_be_categories}
        self.columns.set_ticks(ColumnList.CATEGORIES, (), without=others)
        self.columns.setColumnHidden(ColumnList.CATEGORIES, len(others) == len(self._described))
        self.columns.widen(ColumnList.CATEGORIES)

    def _choose_label(self, place: int) -> None:
        freed = self._suggested() & {self._label}  # the former label may now be a feature
        if place != self._label:
            self._classes = ()
        self._label = place
        self._tick({*self._features, *freed})

    def _tick(self, features: set[int]) -> None:
        label = () if self._label is None else (self._label,)
        self.columns.set_ticks(ColumnList.NAME, features, without=label)
        self.columns.widen(ColumnList.NAME)
        self._read()

    def _read(self) -> None:
        categories = self.columns.ticked(ColumnList.CATEGORIES)
        features = self._features
        self.imported = None
        if self._label is not None:
            try:
                self.imported = self._make_table(self._label, features, categories)
            except LabError as error:
                self._problem = str(error)
            else:
                self._offer_classes(self.imported.table)
        if not self._classes:
            self.classes.offer((), ())
        self.classes.setEnabled(self.imported is not None)
        self.columns.describe(self._described, categories)
        self._show_roles(set(features))
        self._show()

    def _make_table(self, label: int, features: list[int], categories: list[int]) -> Imported:
        name = self._file.path.name
        imported = make_table(self._fields, name, label, features, categories=categories)
        check_width(_selection(imported, positive=[], negative=[]))
        return imported

    def _show_roles(self, features: set[int]) -> None:
        roles = dict.fromkeys(features, "feature")
        if self._label is not None:
            roles[self._label] = "label"
        self.columns.set_roles(roles, otherwise="left out")
        reasons = {i: each.objection for i, each in enumerate(self._described) if i not in roles}
        self.columns.set_reasons(reasons)

    def _offer_classes(self, table: Table) -> None:
        is_same = table.classes == self._classes
        sides = self.sides if is_same else evident_sides(table) or ((), ())
        self._classes = table.classes
        self.classes.offer(table.classes, table.class_sizes.tolist())
        for side, names in zip((ClassList.POSITIVE, ClassList.NEGATIVE), sides, strict=True):
            self.classes.set_ticks(side, [table.classes.index(name) for name in names])

    def _choose_class(self, item: QTableWidgetItem) -> None:
        """A class that joins one side leaves the other."""
        other = ClassList.NEGATIVE if item.column() == ClassList.POSITIVE else ClassList.POSITIVE
        self.classes.set_ticks(other, set(self.classes.ticked(other)) - {item.row()})
        self._show()

    def _show(self) -> None:
        if self._file.has_too_many_rows and not self.sample_box.isChecked():
            self.ask(f"The table has more than {MAX_ROWS:,} rows. Tick the box to use a sample.")
        elif self._label is None:
            self.ask(self._question_about_label())
        elif self.imported is None:
            self.refuse(self._problem)
        elif not all(self.sides):
            label = quoted(self.imported.table.label)
            self.ask(f"{label} has {len(self._classes)} classes. Tick at least one on each side.")
        else:
            self.report(self.imported.summary(), warning=self._giveaway_warning(self.imported))

    def _giveaway_warning(self, imported: Imported) -> str:
        positive = self.classes.ticked(ClassList.POSITIVE)
        negative = self.classes.ticked(ClassList.NEGATIVE)
        selection = _selection(imported, positive, negative)
        places = finish(giveaway_features(selection, selection.features))
        if not places:
            return ""
        names = listed([imported.table.features[place] for place in places], 4)
        gives = "alone gives" if len(places) == 1 else "each give"
        return f"{names} {gives} the label away. Untick any feature that only restates it."

    def _question_about_label(self) -> str:
        names = [self._described[place].name for place in label_candidates(self._fields)]
        question = "Choose the label, which is the column that the students learn to predict."
        return f"{question} It could be {listed(names, 6)}." if names else question


def _selection(imported: Imported, positive: list[int], negative: list[int]) -> Selection:
    """All the table's features, and the classes at these places."""
    names = imported.table.features
    features = tuple(range(len(names)))
    marked = tuple(map(names.index, imported.categories))
    return Selection(imported.table, features, tuple(positive), tuple(negative), marked)

"""Choosing x, y, the label and two classes, with a preview of the points that result."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLabel, QStackedWidget

from app.data import table_points
from app.data.table_file import TableFile
from app.data.tables import (
    Sample,
    Sheet,
    TooManyPoints,
    classes_in,
    extract_at,
    guess_classes,
    guess_columns,
)
from app.data.tables.cells import quoted
from app.data.tables.classes import class_key
from app.data.tables.feature_columns import describe_columns
from app.data.tables.fields import SheetFields
from app.errors import LabError
from app.limits import MAX_POINTS
from app.model.lab import DEFAULT, Shared
from app.model.points import Points
from app.plotting.plot import Plot
from app.plotting.points import point_marks, square_axes
from ui.appearance import Appearance
from ui.dialogs.open_table.lists import ColumnList
from ui.dialogs.open_table.page import Page, captioned, choice_box
from ui.plots.canvas import Canvas
from ui.theme import GAP, LARGE_GAP, styled
from ui.widgets import column, row

# The positive class and the negative one. An empty name stands for none, and None for no choice.
Classes = tuple[str | None, str | None]


class PointsPage(Page):
    """`sample` holds the chosen points, or None while the choice is invalid."""

    def __init__(
        self, file: TableFile, sheet: Sheet, appearance: Appearance, *, sampled: bool = False
    ) -> None:
        super().__init__()
        self.sample: Sample | None = None
        self._sheet = sheet
        self._seed = file.seed
        self._read: Sample | LabError | None = None  # none until the classes are chosen
        self._columns_are_a_guess = True

        self.x_box = choice_box("x column")
        self.y_box = choice_box("y column")
        self.label_box = choice_box("Label column")
        self.positive_box = choice_box("Positive class")
        self.negative_box = choice_box("Negative class")
        self.columns = ColumnList(sheet)
        if isinstance(file.fields, SheetFields) and file.fields.sheet.names == sheet.names:
            self.columns.describe(describe_columns(file.fields))
        self.log_x = QCheckBox("L&ogarithmic x")
        self.log_y = QCheckBox("Lo&garithmic y")
        self.sample_box = QCheckBox(f"Use a &random {MAX_POINTS:,} of the points")
        self.sample_box.setChecked(sampled)
        self.preview = Canvas(appearance)
        self.preview.setAccessibleName("Preview of the points")
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._no_points = styled(QLabel("The points will be shown here."), "muted")
        self._no_points.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._picture = QStackedWidget()
        self._picture.addWidget(self.preview)
        self._picture.addWidget(self._no_points)
        self._lay_out()
        self.sample_box.setVisible(sampled)
        self._offer_columns()
        self._offer_classes()
        self._connect()

    def _lay_out(self) -> None:
        boxes = row(
            captioned("&x column", self.x_box),
            captioned("&y column", self.y_box),
            captioned("&Label column", self.label_box),
            captioned("&Positive class ●", self.positive_box),
            captioned("&Negative class ▲", self.negative_box),
            gap=LARGE_GAP,
        )
        switches = row(self.log_x, self.log_y, self.sample_box, None, gap=LARGE_GAP)
        body = row(column(self.columns, switches, gap=GAP), self._picture, gap=LARGE_GAP)
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        self.setLayout(column(boxes, body, gap=GAP, stretch=body))
        self.setFocusProxy(self.x_box)

    def _connect(self) -> None:
        for box in (self.x_box, self.y_box, self.label_box):
            box.activated.connect(self._end_guess)
        for box in (self.x_box, self.y_box):
            box.activated.connect(self._choose_axis)
        for box in (self.positive_box, self.negative_box):
            box.activated.connect(self._choose_class)
        self.label_box.activated.connect(self._offer_classes)
        for switch in (self.log_x, self.log_y):
            switch.toggled.connect(self._show)
        self.sample_box.toggled.connect(self._choose_axis)

    @property
    def logs(self) -> table_points.Logs:
        return self.log_x.isChecked(), self.log_y.isChecked()

    @property
    def _sample_seed(self) -> int | None:
        return self._seed if self.sample_box.isChecked() else None

    @property
    def _chosen(self) -> tuple[int, int, int]:
        return self.x_box.currentIndex(), self.y_box.currentIndex(), self.label_box.currentIndex()

    def _offer_columns(self) -> None:
        try:
            columns, is_evident = guess_columns(self._sheet)
            self._columns_are_a_guess = not is_evident
        except LabError:
            columns = (0, 1, len(self._sheet.names) - 1)
        for box, place in zip((self.x_box, self.y_box, self.label_box), columns, strict=True):
            box.addItems(self._sheet.names)
            box.setCurrentIndex(place)

    def _end_guess(self) -> None:
        self._columns_are_a_guess = False

    def _offer_classes(self) -> None:
        try:
            self._names = classes_in(self._sheet, self.label_box.currentIndex())
        except LabError:  # Reading the points runs into the same fault, and shows it.
            self._names = []
        for box in (self.positive_box, self.negative_box):
            box.clear()
            for name in self._names:
                box.addItem(name, name)
            box.addItem("(none)", "")
        # A word like NA is offered, but is no third class unless the file declares it.
        classes = [name for name in self._names if self._sheet.declared or class_key(name)]
        self._classes_are_the_users = len(classes) > 2
        self._classes: Classes = None, None
        self._choose_axis()

    def _choose_axis(self) -> None:
        """Of two classes the upper is the positive one, until the user says otherwise."""
        if self._classes_are_the_users:
            self._set_classes(self._classes)
        else:
            self._set_classes(
                guess_classes(self._sheet, self._chosen, self._names, self._sample_seed)
            )

    def _choose_class(self) -> None:
        """Choosing the other box's class swaps the two, once both are chosen."""
        positive = self.positive_box.currentData()
        negative = self.negative_box.currentData()
        self._classes_are_the_users = True
        if positive == negative and None not in self._classes and len(set(self._classes)) == 2:
            negative, positive = self._classes
        self._set_classes((positive, negative))

    def _set_classes(self, classes: Classes) -> None:
        self._classes = classes
        for box, name in zip((self.positive_box, self.negative_box), classes, strict=True):
            box.setCurrentIndex(-1 if name is None else box.findData(name))
        self._read = self._read_points()
        if isinstance(self._read, TooManyPoints):
            self.sample_box.show()
        self._show_roles()
        self._show()

    def _read_points(self) -> Sample | LabError | None:
        positive, negative = self._classes
        if positive is None or negative is None:
            return None
        try:
            return extract_at(self._sheet, self._chosen, (positive, negative), self._sample_seed)
        except LabError as error:
            return error

    def _show_roles(self) -> None:
        roles = dict(zip(self._chosen, ("x", "y", "label"), strict=True))
        self.columns.set_roles(roles, otherwise="not used")

    def _show(self) -> None:
        self.sample = None
        points = Points()
        read = self._read
        guess = "The columns are a guess, so check them. " if self._columns_are_a_guess else ""
        if read is None:
            label = quoted(self.label_box.currentText())
            self.ask(f"{guess}{label} has more than two classes. Choose one for each side.")
        elif isinstance(read, LabError):
            self.refuse(str(read))
        else:
            try:
                points = table_points.imported(read, self._seed, self.logs)
            except LabError as error:
                self.refuse(str(error))
            else:
                self.sample = read
                summary = replace(read, old_encoding="").summary()  # the dialog shows the encoding
                self.report(guess + summary + table_points.scale_remark(read, self.logs))
        lab = DEFAULT.put(Shared.points.to(points), Shared.noise.to(0.0))
        marks = tuple(point_marks(lab))
        self.preview.draw(Plot("", *square_axes(lab), marks, square=True, bare=not points))
        self._picture.setCurrentWidget(self.preview if points else self._no_points)

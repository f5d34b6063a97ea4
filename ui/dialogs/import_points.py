"""Choosing a table's columns and classes, with a preview of the points that result."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QWidget,
)

from app.data import datasets
from app.data.tables import (
    Sample,
    Sheet,
    TooManyPoints,
    classes_in,
    extract_at,
    guess_classes,
    guess_columns,
)
from app.data.tables.columns import numeric_columns
from app.errors import LabError
from app.limits import MAX_POINTS
from app.model.lab import DEFAULT, Shared
from app.model.points import Points
from app.plotting.plot import Plot
from app.plotting.points import point_marks, square_axes
from ui.appearance import Appearance
from ui.dialogs.forms import FormDialog, add_box, first_rows
from ui.plots.canvas import Canvas
from ui.widgets import row


class ImportDialog(FormDialog):
    """`sample` holds the chosen points, or None while the choice is invalid."""

    features_wanted = Signal()

    def __init__(
        self,
        sheet: Sheet,
        file_name: str,
        appearance: Appearance,
        seed: int,
        sampled: bool = False,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent, f"Import points from {file_name}")
        self.sample: Sample | None = None
        self._sheet = sheet
        self._seed = seed
        self._read: Sample | str = ""  # the chosen columns, or why they cannot be read

        form = QFormLayout()
        self.x_box = add_box(form, "&x column")
        self.y_box = add_box(form, "&y column")
        self.label_box = add_box(form, "&Label column")
        self.positive_box = add_box(form, "&Positive class ●")
        self.negative_box = add_box(form, "&Negative class ▲")
        self.table = first_rows(sheet)
        self.log_x, self.log_y = QCheckBox("L&ogarithmic x"), QCheckBox("Lo&garithmic y")
        self.sample_box = QCheckBox(f"Use a &random {MAX_POINTS:,} of the points")
        self.sample_box.setChecked(sampled)
        form.addRow("Scale", row(self.log_x, self.log_y))
        form.addRow(self.sample_box)
        self.sample_box.setVisible(sampled)
        self.preview = Canvas(appearance)
        self.preview.setAccessibleName("Preview of the points")
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.features_button = self.buttons.addButton(
            "Use &all features, in Real data…", QDialogButtonBox.ButtonRole.ResetRole
        )
        self.features_button.setAutoDefault(False)
        self.features_button.clicked.connect(self.reject)
        self.features_button.clicked.connect(self.features_wanted)
        self._lay_out(form)
        self.features_button.setVisible(len(numeric_columns(sheet)) > 2)
        self._offer_columns()
        self._offer_classes()
        self._connect()

    def _lay_out(self, form: QFormLayout) -> None:
        grid = QGridLayout(self)
        grid.addLayout(form, 0, 0)
        grid.addWidget(self.table, 1, 0)
        grid.addWidget(self.preview, 0, 1, 2, 1)
        grid.addWidget(self.message, 2, 0, 1, 2)
        grid.addWidget(self.buttons, 3, 0, 1, 2)
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(0, 6)
        grid.setColumnStretch(1, 5)
        self.resize_in_lines(68, 32)

    def _connect(self) -> None:
        for box in (self.x_box, self.y_box):
            box.activated.connect(self._choose_axis)
        for box in (self.positive_box, self.negative_box):
            box.activated.connect(self._choose_class)
        self.label_box.activated.connect(self._offer_classes)
        for switch in (self.log_x, self.log_y):
            switch.toggled.connect(self._show)
        self.sample_box.toggled.connect(self._choose_axis)

    @property
    def logs(self) -> datasets.Logs:
        return self.log_x.isChecked(), self.log_y.isChecked()

    @property
    def _sample_seed(self) -> int | None:
        return self._seed if self.sample_box.isChecked() else None

    def _offer_columns(self) -> None:
        try:
            columns, _ = guess_columns(self._sheet)
        except LabError:
            columns = (0, 1, len(self._sheet.names) - 1)
        for box, column in zip((self.x_box, self.y_box, self.label_box), columns, strict=True):
            box.addItems(self._sheet.names)
            box.setCurrentIndex(column)

    def _offer_classes(self) -> None:
        try:
            names = classes_in(self._sheet, self.label_box.currentIndex())
        except LabError:  # The refresh runs into the same fault, and shows it.
            names = []
        for box in (self.positive_box, self.negative_box):
            box.clear()
            for name in names:
                box.addItem(name, name)
            box.addItem("(none)", "")
        self._classes_are_the_users = False
        self._set_classes(guess_classes(self._sheet, self._columns(), names, self._sample_seed))

    def _choose_axis(self) -> None:
        """The upper class is the positive one, until the user says otherwise."""
        guess = guess_classes(self._sheet, self._columns(), list(self._classes), self._sample_seed)
        self._set_classes(self._classes if self._classes_are_the_users else guess)

    def _choose_class(self) -> None:
        """Choosing the other box's class swaps the two."""
        chosen = self.positive_box.currentData(), self.negative_box.currentData()
        self._classes_are_the_users = True
        self._set_classes(self._classes[::-1] if chosen[0] == chosen[1] else chosen)

    def _set_classes(self, classes: tuple[str, str]) -> None:
        self._classes = classes
        for box, name in zip((self.positive_box, self.negative_box), classes, strict=True):
            box.setCurrentIndex(box.findData(name))
        self._refresh()

    def _columns(self) -> tuple[int, int, int]:
        return self.x_box.currentIndex(), self.y_box.currentIndex(), self.label_box.currentIndex()

    def _refresh(self) -> None:
        try:
            self._read = extract_at(self._sheet, self._columns(), self._classes, self._sample_seed)
        except LabError as error:
            self._read = str(error)
            if isinstance(error, TooManyPoints):
                self.sample_box.show()
        self._show()

    def _show(self) -> None:
        self.sample = None
        points = Points()
        read = self._read
        if isinstance(read, str):
            self.message.setText(read)
        else:
            try:
                points = datasets.imported(read, self._seed, self.logs)
                self.sample = read
                self.message.setText(read.summary() + datasets.scale_remark(read, self.logs))
            except LabError as error:
                self.message.setText(str(error))
        lab = DEFAULT.put(Shared.points.to(points), Shared.noise.to(0.0))
        marks = tuple(point_marks(lab))
        self.preview.draw(Plot("", *square_axes(lab), marks, square=True, bare=not points))
        self.ok_button.setEnabled(self.sample is not None)
        # A screen reader that is on a box then also tells what came of the choice.
        for box in (*self.findChildren(QComboBox), *self.findChildren(QCheckBox)):
            box.setAccessibleDescription(self.message.text())

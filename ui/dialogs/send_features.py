"""Choosing two features of the tab Real data, to become the points of the Line learner."""

from PySide6.QtWidgets import QFormLayout, QWidget

from app.data import table_points
from app.data.selection import Selection, selection_of
from app.data.two_features import complete_rows, objection, two_features
from app.errors import LabError
from app.limits import MAX_POINTS
from app.words import counted
from ui.dialogs.forms import FormDialog, add_box
from ui.document import Document


class SendDialog(FormDialog):
    def __init__(self, selection: Selection, parent: QWidget) -> None:
        super().__init__(parent, "Send two features to the Line learner")
        form = QFormLayout(self)
        self._selection = selection
        table = selection.table
        self.x_box = add_box(form, "&x feature")
        self.y_box = add_box(form, "&y feature")
        # The chosen features that vary come first, as the corner of a digit is always blank.
        numbers = [i for i, words in enumerate(table.words) if not words]
        varying = [i for i in selection.features if i in numbers and table.different_values(i) > 1]
        usual = dict.fromkeys([*varying, *numbers])
        for box, feature in zip((self.x_box, self.y_box), usual, strict=False):
            box.addItems(table.features)
            box.setCurrentIndex(feature)
            box.currentIndexChanged.connect(self._show)
        form.addRow(self.message)
        form.addRow(self.buttons)
        self.setMinimumWidth(28 * self.fontMetrics().height())
        self._show()

    @property
    def features(self) -> tuple[int, int]:
        return self.x_box.currentIndex(), self.y_box.currentIndex()

    def _show(self) -> None:
        reason = objection(self._selection, *self.features)
        self.ok_button.setEnabled(not reason)
        self.message.setText(reason or self._outcome())

    def _outcome(self) -> str:
        rows, _ = complete_rows(self._selection, *self.features)
        share = f"A random {MAX_POINTS:,} of the" if len(rows) > MAX_POINTS else "The"
        text = f"{share} {len(rows):,} rows of {self._selection} will replace the points."
        if gaps := self._selection.size - len(rows):
            text += f" That leaves out {counted(gaps, 'row')} with a gap."
        return text


def send_two_features(parent: QWidget, document: Document) -> None:
    """Ask which two features, and make them the points."""

    def send() -> None:
        with document.reporting_errors():
            x, y = dialog.features
            sample = two_features(selection, x, y, document.lab.seed)
            document.import_points(table_points.imported(sample, document.lab.seed))
            document.inform(f"{selection.table.name}: {sample.summary()}")

    with document.reporting_errors():
        selection = selection_of(document.lab)
        if (count := selection.table.words.count(())) < 2:
            has = "one feature" if count else "no feature"
            raise LabError(f"The table has {has} of numbers, and the Line learner needs two.")
        dialog = SendDialog(selection, parent)
        dialog.open_then(send)

"""Choosing two features of the tab Real data, to become the points of the Line learner."""

from PySide6.QtWidgets import QFormLayout, QWidget

from app.data import datasets
from app.data.selection import Selection, selection_of
from app.data.two_features import two_features
from app.errors import LabError
from app.limits import MAX_POINTS
from ui.dialogs.forms import FormDialog, add_box
from ui.document import Document


class SendDialog(FormDialog):
    def __init__(self, selection: Selection, parent: QWidget) -> None:
        super().__init__(parent, "Send two features to the Line learner")
        form = QFormLayout(self)
        table = selection.table
        self.x_box = add_box(form, "&x feature")
        self.y_box = add_box(form, "&y feature")
        # The chosen features that vary come first, as the corner of a digit is always blank.
        varying = [i for i in selection.features if table.values[:, i].std() > 0]
        usual = dict.fromkeys([*varying, 0, 1])
        for box, feature in zip((self.x_box, self.y_box), usual, strict=False):
            box.addItems(table.features)
            box.setCurrentIndex(feature)
            box.currentIndexChanged.connect(self._show)
        share = f"A random {MAX_POINTS:,} of the" if selection.size > MAX_POINTS else "The"
        self._text = f"{share} {selection.size:,} rows of {selection} will replace the points."
        form.addRow(self.message)
        form.addRow(self.buttons)
        self.setMinimumWidth(28 * self.fontMetrics().height())
        self._show()

    @property
    def features(self) -> tuple[int, int]:
        return self.x_box.currentIndex(), self.y_box.currentIndex()

    def _show(self) -> None:
        differ = len(set(self.features)) == 2
        self.ok_button.setEnabled(differ)
        self.message.setText(self._text if differ else "Choose two different features.")


def send_two_features(parent: QWidget, document: Document) -> None:
    """Ask which two features, and make them the points."""

    def send() -> None:
        with document.reporting_errors():
            x, y = dialog.features
            sample = two_features(selection, x, y, document.lab.seed)
            document.import_points(datasets.imported(sample, document.lab.seed))
            document.inform(f"{selection.table.name}: {sample.summary()}")

    with document.reporting_errors():
        selection = selection_of(document.lab)
        if len(selection.table.features) < 2:
            raise LabError("The table has one feature, and the Line learner needs two.")
        dialog = SendDialog(selection, parent)
        dialog.open_then(send)

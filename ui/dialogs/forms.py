"""What the dialogs with a form have in common."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLabel,
    QWidget,
)


class FormDialog(QDialog):
    """A subclass lays out `buttons`, and `message` if it has something to say about the choice."""

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.message = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.buttons = QDialogButtonBox()
        self.ok_button = self.buttons.addButton(QDialogButtonBox.StandardButton.Ok)
        self.buttons.addButton(QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def resize_in_lines(self, width: int, height: int) -> None:
        """Take a size that is measured in lines of text, as far as the screen has room."""
        line = self.fontMetrics().height()
        room = self.screen().availableSize() * 0.9
        self.resize(min(width * line, room.width()), min(height * line, room.height()))

    def open_then(self, on_ok: Callable[[], object]) -> None:
        """Open without waiting for the answer. The dialog is deleted when it closes."""
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.accepted.connect(on_ok)
        self.open()


def add_box(form: QFormLayout, caption: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(caption.replace("&", "").rstrip(" ●▲"))
    # However long a name in the table is, it does not widen the dialog.
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(12)
    form.addRow(caption, box)
    return box

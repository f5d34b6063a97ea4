"""The dialog around a text or a table that is only read."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from ui.widgets import column


def dialog_with_close(
    parent: QWidget, title: str, *parts: QWidget
) -> tuple[QDialog, QDialogButtonBox]:
    """A dialog with a Close button, sized for the text, and deleted when it closes."""
    dialog = QDialog(parent)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLayout(column(*parts, buttons, margin=8))
    buttons.rejected.connect(dialog.reject)
    line = parent.fontMetrics().height()
    dialog.resize(min(50 * line, parent.width() - 60), min(34 * line, parent.height() - 60))
    return dialog, buttons

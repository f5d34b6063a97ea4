"""The answers that are kept, but do not count."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QPlainTextEdit, QWidget

from app.lessons.stored_answers.sheets import Earlier
from ui.dialogs.reading import dialog_with_close
from ui.widgets import Text, named


def show_earlier_answers(
    parent: QWidget, answers: list[Earlier], bring_back: Callable[[], object] | None
) -> None:
    """With `bring_back`, it offers to undo Start again."""
    parts = (f"{each.question}\nYou said: {each.answer}\n{each.cause}" for each in answers)
    text = named(QPlainTextEdit("\n\n".join(parts), readOnly=True), "Earlier answers")
    about = Text("These answers are kept for you to read and copy. They do not count.")
    dialog, buttons = dialog_with_close(parent, "Earlier answers", about, text)
    if bring_back:
        undo = buttons.addButton("Undo Start again", QDialogButtonBox.ButtonRole.ActionRole)
        undo.setToolTip("The answers that it set aside count again, in place of the present ones.")
        undo.setAutoDefault(False)
        undo.clicked.connect(dialog.accept)
        dialog.accepted.connect(bring_back)
    dialog.resize(dialog.size() * 0.8)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.show()

"""What to ask before a worksheet or a student's answers are written, and what to say after."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QPlainTextEdit, QWidget

from app import lessons
from app.errors import LabError
from app.lessons import Lesson
from app.lessons.stored_answers.students import checked_name
from app.words import shortened
from ui.controls.inputs import TypingBox
from ui.controls.variant_box import VariantBox
from ui.dialogs.forms import FormDialog
from ui.dialogs.lesson_choice import built_in_titles, lesson_to_open
from ui.dialogs.reading import dialog_with_close
from ui.widgets import Text, column, named


class _Form(FormDialog):
    """It stays open, with a message, for as long as `check` raises a LabError."""

    def __init__(self, parent: QWidget, title: str, check: Callable[[], object]) -> None:
        super().__init__(parent, title)
        self._check = check
        self.problem = Text(bold=True)
        self.problem.hide()

    def accept(self) -> None:
        try:
            self._check()
        except LabError as error:
            self.problem.show()
            self.problem.set_text(str(error))
        else:
            super().accept()


def _ask(
    parent: QWidget, title: str, about: str, rows: dict[str, QWidget], check: Callable[[], object]
) -> bool:
    """Show a form, and return whether the user goes on to save."""
    dialog = _Form(parent, title, check)
    form = QFormLayout()
    for label, widget in rows.items():
        form.addRow(label, named(widget, label))
    dialog.ok_button.setText("Save…")
    dialog.setLayout(column(Text(about), form, dialog.problem, dialog.buttons, margin=12, gap=10))
    dialog.setFixedWidth(min(28 * dialog.fontMetrics().height(), parent.width()))
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def _lesson_box(on_show: Lesson | None) -> QComboBox:
    choice = QComboBox()
    if on_show:
        choice.addItem(shortened(on_show.title))
    else:
        choice.addItems(built_in_titles())
        choice.addItem("A lesson from a file…")
    choice.setEnabled(not on_show)
    return choice


def _chosen_lesson(parent: QWidget, on_show: Lesson | None, place: int) -> Lesson | None:
    if on_show:
        return on_show
    if place < len(lessons.BUILT_IN):
        return lessons.load(lessons.BUILT_IN[place])
    path = lesson_to_open(parent)
    return lessons.load(path) if path else None


def ask_for_worksheet(parent: QWidget, on_show: Lesson | None) -> Lesson | None:
    """Returns the chosen variant of the lesson, or None after Cancel."""
    choice = _lesson_box(on_show)
    variant = VariantBox()
    if on_show:
        variant.show_variant(on_show.variant)
        variant.setEnabled(on_show.varies)
    about = (
        "This writes two PDF files: the sheet for the students, and its key. "
        "Variant 0 is the lesson as written."
    )
    if not _ask(
        parent, "Worksheet", about, {"Lesson": choice, "Variant": variant}, variant.variant
    ):
        return None
    number = variant.variant()
    lesson = _chosen_lesson(parent, on_show, choice.currentIndex())
    return lesson.for_variant(number) if lesson else None


def ask_for_hand_out(parent: QWidget, on_show: Lesson | None) -> Lesson | None:
    choice = _lesson_box(on_show)
    about = (
        "This writes one file for the students, with the questions but no answers, hints or "
        "explanations. Keep the lesson itself, since you will mark with it."
    )
    if not _ask(parent, "Hand out", about, {"Lesson": choice}, lambda: None):
        return None
    return _chosen_lesson(parent, on_show, choice.currentIndex())


def ask_for_name(parent: QWidget, name: str) -> str | None:
    box = TypingBox()
    box.setText(name)
    about = "This writes one PDF file to hand in, with your answers and your plots."

    def read() -> str:
        return checked_name(box.text())

    return read() if _ask(parent, "Export my answers", about, {"Your name": box}, read) else None


def show_warnings(parent: QWidget, warnings: list[str]) -> None:
    text = named(QPlainTextEdit("\n\n".join(warnings), readOnly=True), "Warnings")
    about = Text("The file is written. Check these steps before your students get it.")
    dialog, _ = dialog_with_close(parent, "Before you hand it out", about, text)
    dialog.resize(dialog.size() * 0.65)
    dialog.setWindowModality(Qt.WindowModality.NonModal)
    dialog.show()

"""The window's title: the file, lesson or figure on show, and whether work is unsaved."""

from PySide6.QtWidgets import QWidget

from app.lessons import Lesson
from app.words import figure_label, shortened
from ui.document import Document


def show_title(
    window: QWidget, document: Document, lesson: Lesson | None, *, unsaved: bool
) -> None:
    """Qt turns [*] into the mark of unsaved work."""
    name = _name_on_show(document, lesson)
    window.setWindowTitle(f"{name} – Perceptron Lab[*]" if name else "Perceptron Lab[*]")
    if unsaved != window.isWindowModified():  # setting it is slow, even to the same value
        window.setWindowModified(unsaved)


def _name_on_show(document: Document, lesson: Lesson | None) -> str:
    if document.figure:
        return figure_label(document.figure)
    if lesson:
        return shortened(lesson.title).replace("[*]", "[*][*]")
    return document.path.name if document.path else ""

"""Questions that are answered by a button, such as whether to save."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from app.words import counted

Button = QMessageBox.StandardButton
_YES = Button.Yes
_NO = Button.No


def _ask(
    parent: QWidget,
    title: str,
    text: str,
    choices: Button,
    *,
    default: Button,
    captions: Mapping[Button, str] | None = None,
) -> Button:
    box = QMessageBox(QMessageBox.Icon.Question, title, text, choices, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(default)
    for button, caption in (captions or {}).items():
        box.button(button).setText(caption)
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def _either(
    parent: QWidget, title: str, text: str, *, yes: str, no: str, default: Button
) -> bool | None:
    """A choice between two named buttons. Returns None after Cancel."""
    choices = _YES | _NO | Button.Cancel
    answer = _ask(parent, title, text, choices, default=default, captions={_YES: yes, _NO: no})
    return None if answer == Button.Cancel else answer == _YES


def confirm(parent: QWidget, title: str, question: str) -> bool:
    return _ask(parent, title, question, _YES | _NO, default=_NO) == _YES


def save_or_discard(parent: QWidget, question: str, save: Callable[[], bool]) -> bool:
    """Ask about unsaved work. Returns True once it is saved, or if the user gives it up."""
    choices = Button.Save | Button.Discard | Button.Cancel
    answer = _ask(parent, "Unsaved work", question, choices, default=Button.Save)
    return save() if answer == Button.Save else answer == Button.Discard


def ask_to_replace(parent: QWidget, path: Path) -> bool | None:
    """Returns False to save under another name, and None after Cancel."""
    text = (
        f"{path.name} has changed on disk since you opened or saved it. Replace what it holds now?"
    )
    return _either(parent, "Changed on disk", text, yes="Replace", no="Save as…", default=_NO)


def ask_if_new_lesson(parent: QWidget, old: Path, new: Path) -> bool | None:
    """Returns None after Cancel."""
    text = (
        f"Is {new.name} a new lesson, or a new version of {old.name}? "
        "Students keep their answers in a new version, and start afresh in a new lesson."
    )
    return _either(parent, "Save lesson", text, yes="New lesson", no="New version", default=_NO)


def ask_to_add_hand_ins(parent: QWidget, students: int) -> bool | None:
    """Returns False for a new marking, and None after Cancel."""
    text = (
        f"This lesson already has a marking, of {counted(students, 'student')}. Add these hand-ins "
        "to it, or start a new one for another class? The old one is then put aside."
    )
    return _either(parent, "Mark homework", text, yes="Add to it", no="New marking", default=_YES)

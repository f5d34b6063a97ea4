"""Small dialogs for any part of the window: choosing a file, a question, and a page to read."""

import os
import re
from collections.abc import Callable, Container, Mapping
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QMessageBox, QWidget

from app.words import counted
from ui.widgets import column

Button = QMessageBox.StandardButton
_YES = Button.Yes
_NO = Button.No

# Kinds of file to save, as `file_to_save` takes them.
PDF = {"pdf": "PDF document"}
PICTURES = {"png": "PNG picture", "svg": "SVG drawing", **PDF}
TABLES = {"csv": "CSV", "xlsx": "Excel workbook"}


def _choose(dialog: QFileDialog) -> Path | None:
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if chosen:
        QSettings().setValue("folder", str(chosen.parent))
    return chosen


def _last_folder() -> str:
    return str(QSettings().value("folder", ""))


def file_name(title: str) -> str:
    """The title's words in lower case, joined by hyphens."""
    return "-".join(re.findall(r"\w+", title.lower()))


def file_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    dialog = QFileDialog(parent, title, _last_folder(), f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _choose(dialog)


def folder_to_open(parent: QWidget, title: str) -> Path | None:
    dialog = QFileDialog(parent, title, _last_folder())
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _choose(dialog)


def file_to_save(parent: QWidget, title: str, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` maps each suffix to its description. A name without one gets the chosen suffix."""
    suffixes = {f"{text} (*.{suffix})": suffix for suffix, text in kinds.items()}
    dialog = QFileDialog(parent, title, _last_folder(), ";;".join(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.selectFile(f"{name}.{next(iter(kinds))}" if "." in name else name)
    if (chosen := _choose(dialog)) is None:
        return None
    path = _with_one_suffix(chosen, kinds, dialog.defaultSuffix())
    unasked = path != chosen and os.path.lexists(path)  # the dialog asks only about its own name
    if unasked and not confirm(parent, title, f"{path.name} already exists. Replace it?"):
        return None
    return path


def _with_one_suffix(path: Path, kinds: Container[str], default: str) -> Path:
    """To Qt, the 1 of "noise 0.1" is a suffix. Windows may turn "plot.pdf" into "plot.pdf.png"."""
    last = path.suffix.lower()[1:]
    if last not in kinds:
        return path.with_name(f"{path.name.removesuffix('.')}.{default}")
    before = Path(path.stem).suffix.lower()[1:]
    was_appended = last == default and before != default and before in kinds
    return path.with_suffix("") if was_appended else path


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

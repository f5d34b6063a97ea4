"""Choosing a file or a folder, to open or to save. The last folder is remembered."""

import os
import re
from collections.abc import Container, Mapping
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

from ui.dialogs.questions import confirm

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

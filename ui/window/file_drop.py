"""A file that is dragged onto the window."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent


def accept_dragged_file(event: QDropEvent) -> Path | None:
    """Return the file, if there is one. It is taken as a copy, since a move would delete it."""
    files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
    if not (files and event.possibleActions() & Qt.DropAction.CopyAction):
        event.ignore()
        return None
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
    return Path(files[0])

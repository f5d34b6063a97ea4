"""The folders in which the lab keeps its own data, such as answers and recovery files."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths


def data_folder(name: str) -> Path:
    """An environment variable can move the folder: PERCEPTRON_LAB_RECOVERY for "recovery"."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(os.environ.get(f"PERCEPTRON_LAB_{name.upper()}") or f"{usual}/{name}")

"""The standalone app: app.spec freezes it, and a module for each system packages the result."""

import platform
from pathlib import Path

from app import __version__

HERE = Path(__file__).resolve().parent
FILES = HERE / "files"
NAME = "perceptron-lab"
TITLE = "Perceptron Lab"


def release_name(system: str) -> str:
    return f"{NAME}-{__version__}-{system}-{platform.machine().lower()}"

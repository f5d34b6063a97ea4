"""How this copy of the lab is started from the user's shell."""

import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from app import RESOURCES

NAME = "perceptron-lab"


def program() -> list[str]:
    """Its bare name, if the path leads to this very copy. Otherwise, where it lies."""
    running = Path(sys.executable)
    on_path = shutil.which(NAME)
    if getattr(sys, "frozen", False):
        words = [running.with_stem(NAME)]  # on Windows, the window's own program cannot print
        folder = running.parent
    else:
        python = running.with_stem("python") if running.stem == "pythonw" else running
        words = [python, RESOURCES.parent / "main.py"]
        folder = Path(sysconfig.get_path("scripts"))
    if on_path and Path(on_path).resolve().parent == folder.resolve():
        return [NAME]
    return [str(word) for word in words]


def joined(words: Sequence[str]) -> str:
    return for_powershell(words) if sys.platform == "win32" else shlex.join(words)


def for_powershell(words: Sequence[str]) -> str:
    """The Command Prompt reads it too, unless it has single quotes or starts with &."""
    line = " ".join(map(_quoted, words))
    line = re.sub(r'(--[a-z-]+) ""', r"\1=", line)  # Windows PowerShell drops an empty argument
    return f"& {line}" if line[0] in "'\"" else line


def _quoted(word: str) -> str:
    if re.fullmatch(r"--?[a-z][a-z-]*|\w[\w.:\\/=+-]*", word):
        return word
    if re.search(r'[$`"“”„]', word):  # these keep a meaning within double quotes
        return "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"
    return f'"{word}"'

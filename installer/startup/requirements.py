"""The libraries that pyproject.toml asks for, and whether the running Python has them."""

import re
import tomllib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from installer import ROOT

PINS = ROOT / "installer" / "pins.txt"
_RECORD = re.compile(r"(?P<name>.+?)-(?P<version>\d[^-]*).*\.(dist|egg)-info")
_MODULE_OF = {
    "PySide6-Essentials": "PySide6",
    "pillow": "PIL",
    "pytest-qt": "pytestqt",
    "pytest-xdist": "xdist",
    "import-linter": "importlinter",
    "pyinstaller": "PyInstaller",
}


@cache
def of(group: str) -> list[str]:
    """`group` is "app", or the name of an extra."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return project["dependencies"] if group == "app" else project["optional-dependencies"][group]


def met(requirement: str) -> bool:
    """Judge `name` or `name>=version` by file names alone: importing would take seconds."""
    name, _, oldest = requirement.partition(">=")
    module = _MODULE_OF.get(name, name.replace("-", "_"))
    spec = find_spec(module)
    if spec is None or spec.origin is None:
        return False
    # Some package managers record a library under its module's name, as in PySide6-6.4.2.
    names = _plain(name), _plain(module)
    versions = []
    for path in Path(spec.origin).parent.parent.glob("*-info"):
        record = _RECORD.fullmatch(path.name)
        if record and _plain(record["name"]) in names:
            versions.append(_numbers(record["version"]))
    return not versions or max(versions) >= _numbers(oldest)


def _plain(name: str) -> str:
    """A library's name is the same in any letter case, and with any of -, _ and a point."""
    return re.sub(r"[-_.]+", "_", name).lower()


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]

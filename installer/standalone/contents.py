"""What goes into the frozen app."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path, PurePath

from PyInstaller.depend.bindepend import get_imports, resolve_library_path

from installer import ROOT
from installer.standalone import FILES, unused
from installer.standalone.entry import FALLBACKS

Entry = tuple[str, str, str]  # as PyInstaller lists a file: its name in the app, source and kind

# pyqtgraph imports these by name, although the lab draws without OpenGL.
HIDDEN_MODULES = ["PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"]


def pruned(entries: list[Entry]) -> list[Entry]:
    """Without the unused files, nor the shared libraries that only those needed."""
    kept = [entry for entry in entries if unused.keeps(entry[0])]
    if sys.platform != "linux":  # only there do plug-ins bring much with them, such as all of GTK
        return kept
    dropped = [entry for entry in entries if not unused.keeps(entry[0])]
    libraries = {PurePath(name).name: source for name, source, kind in kept if kind == "BINARY"}

    def needed_by(paths: Iterable[str]) -> set[str]:
        found: set[str] = set()
        pending = list(paths)
        while pending:
            names = {PurePath(name).name for name, _ in get_imports(pending.pop())}
            new = names & libraries.keys() - found
            found |= new
            pending += [libraries[name] for name in new]
        return found

    doubtful = needed_by(source for _, source, kind in dropped if kind == "BINARY")
    unneeded = doubtful - needed_by(
        source
        for name, source, kind in kept
        if kind in ("BINARY", "EXTENSION") and PurePath(name).name not in doubtful
    )
    return [entry for entry in kept if PurePath(entry[0]).name not in unneeded]


def kernel_modules() -> list[str]:
    """These go in as source files. Numba keys its cache on a kernel's path, and the path of a
    module in PyInstaller's archive is relative to whatever the working directory is."""
    return [
        ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for path in (ROOT / "numerics").rglob("*.py")
        if re.search(r"^(from|import) numba", path.read_text(encoding="utf-8"), re.MULTILINE)
    ]


def data() -> list[tuple[Path, str]]:
    fonts = [(FILES / "fonts.conf", "fallback")] if sys.platform == "linux" else []
    return [(ROOT / "resources", "resources"), (ROOT / "docs" / "free-entropy.md", "docs"), *fonts]


def fallback_libraries() -> list[tuple[str, str]]:
    if sys.platform != "linux":
        return []
    return [(resolve_library_path(library), "fallback") for library in FALLBACKS]

"""Give Numba somewhere to keep compiled kernels where it should not write beside their source."""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path

from installer import FROZEN, ROOT


def place() -> None:
    """Call this before importing Numba. Child processes inherit the choice."""
    if os.environ.get("NUMBA_CACHE_DIR") or (not FROZEN and os.access(ROOT, os.W_OK)):
        return
    os.environ["NUMBA_CACHE_DIR"] = str(_lasting_folder() or _temporary_folder())


def _lasting_folder() -> Path | None:
    # Frozen, Numba does not notice that a kernel's source has changed, so each build has a folder.
    name = f"kernels-{Path(sys.executable).stat().st_mtime:.0f}" if FROZEN else "kernels"
    try:
        folder = _user_cache() / "perceptron-lab" / name
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):  # RuntimeError: the user has no home
        return None
    return folder if os.access(folder, os.W_OK) else None


def _user_cache() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


def _temporary_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="perceptron-lab-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)

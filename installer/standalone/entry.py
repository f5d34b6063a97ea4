"""Where the frozen app starts."""

import ctypes
import os
import sys
from pathlib import Path

from installer import ROOT
from installer.startup.qt_libraries import loads
from main import main, wants_window

# A desktop's own copies of these must be used, because they match its graphics driver. The app's
# are for a system that has none. Each comes after those that it needs.
FALLBACKS = (
    "libxcb.so.1",
    "libGLdispatch.so.0",
    "libGLX.so.0",
    "libGL.so.1",
    "libEGL.so.1",
    "libwayland-client.so.0",
    "libwayland-cursor.so.0",
)


def undo_pyinstaller_environment() -> None:
    # A temporary folder here would have Matplotlib list the system's fonts anew at every start.
    os.environ.pop("MPLCONFIGDIR", None)
    if sys.platform == "linux":  # a browser that the lab opens must not load the lab's libraries
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so a second copy of the lab starts afresh


def stand_in_for_a_desktop() -> None:
    for library in FALLBACKS:
        if not loads(library):
            ctypes.CDLL(str(ROOT / "fallback" / library))
    if not Path("/etc/fonts/fonts.conf").exists():
        os.environ.setdefault("FONTCONFIG_FILE", str(ROOT / "fallback" / "fonts.conf"))


if __name__ == "__main__":
    undo_pyinstaller_environment()
    if sys.platform == "linux" and wants_window(sys.argv[1:]):
        stand_in_for_a_desktop()
    sys.exit(main())

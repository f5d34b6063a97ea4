"""Find a display before Qt looks for one, because Qt aborts the process where there is none."""

import ctypes
import os
import socket
import sys
from functools import cache
from pathlib import Path

from installer import IN_CHECKOUT, SetupError


def qt_platform() -> str:
    """The Qt platform plug-in that will show the window."""
    if sys.platform in ("win32", "darwin"):
        return "native"
    for choice in (os.environ.get("QT_QPA_PLATFORM") or "wayland;xcb").split(";"):
        name = choice.partition(":")[0]
        if name.startswith("wayland"):
            if _wayland_answers():
                return "wayland"
        elif name != "xcb" or _x11_answers():
            return name
    x11 = os.environ.get("DISPLAY")
    detail = f" (DISPLAY is {x11}, but no connection to it could be made)" if x11 else ""
    command = "python3 main.py" if IN_CHECKOUT else "perceptron-lab"
    raise SetupError(
        f"Perceptron Lab found no display{detail}, so it cannot open its window.\n"
        f"The command line needs none. Try `{command} --help`."
    )


def _wayland_answers() -> bool:
    name = os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "win32" or not name:
        return False
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)))
        except OSError:
            return False
    return True


def _x11_answers() -> bool:
    name = os.environ.get("DISPLAY")
    try:
        return _x11_accepts(name) if name else False
    except OSError:  # without libxcb there is no telling; its absence is reported with the others'
        return True


@cache
def _x11_accepts(name: str) -> bool:
    """The connection stays open, because an X server resets when its last client leaves."""
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = xcb.xcb_connect(os.fsencode(name), ctypes.byref(ctypes.c_int()))
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(connection))

"""The system libraries that Qt's Linux wheel needs, each with the Debian package that holds it.

`python3 -m installer.startup.qt_libraries` prints all the packages.
"""

import ctypes
import sys

ALWAYS = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
}
BY_PLATFORM = {
    "xcb": {
        "libX11-xcb.so.1": "libx11-xcb1",
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxcb-sync.so.1": "libxcb-sync1",
        "libxcb-xfixes.so.0": "libxcb-xfixes0",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    },
    "wayland": {
        "libwayland-client.so.0": "libwayland-client0",
        "libwayland-cursor.so.0": "libwayland-cursor0",
    },
}
EVERY = ALWAYS | BY_PLATFORM["xcb"] | BY_PLATFORM["wayland"]
FONTS = "fonts-dejavu-core"


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing(qt_platform: str) -> dict[str, str]:
    """What a platform plug-in lacks, or with "every", what any of them does."""
    if sys.platform != "linux":
        return {}
    needed = EVERY if qt_platform == "every" else ALWAYS | BY_PLATFORM.get(qt_platform, {})
    absent = {library: package for library, package in needed.items() if not loads(library)}
    if "libfontconfig.so.1" in absent:
        absent["a font"] = FONTS
    return absent


if __name__ == "__main__":
    print(*EVERY.values(), FONTS)

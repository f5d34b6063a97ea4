"""The parts of the libraries that the frozen app goes without."""

import re
from pathlib import PurePath

# scipy.integrate imports constants, fft, optimize and spatial, so those must stay.
_SCIPY = "cluster datasets differentiate fftpack interpolate ndimage odr signal stats"
_QT = "QtDBus QtNetwork QtPrintSupport QtQml QtQuick QtTest QtUiTools"
_OTHERS = """_pytest hypothesis IPython matplotlib.pyplot mypy PIL.AvifImagePlugin
    PIL.ImageQt pygments pytest readline rich setuptools tkinter"""
MODULES = [
    *(f"scipy.{name}" for name in _SCIPY.split()),
    *(f"PySide6.{name}" for name in _QT.split()),
    *_OTHERS.split(),
]

_USED_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(windows|cocoa|xcb|wayland|offscreen)"
    r"|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdg|styles/"
    r"|wayland-decoration-client/|wayland-shell-integration/libxdg"
    r"|iconengines/|imageformats/(lib)?qsvg"
)
_DATA = re.compile(r"PySide6/(Qt/)?translations/|mpl-data/sample_data/|opengl32sw")


def keeps(name: str) -> bool:
    path = PurePath(name).as_posix()
    if plugin := re.match(r"PySide6/(?:Qt/)?plugins/(.*)", path):
        return bool(_USED_QT_PLUGINS.match(plugin[1]))
    return not _DATA.search(path)

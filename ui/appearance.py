"""Preferences, which lie outside the Lab: theme, text size and presenting."""

from typing import Literal

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from app.plotting.palette import DARK, LIGHT, Palette

Theme = Literal["desktop", "light", "dark"]
THEMES: dict[Theme, str] = {
    "desktop": "White plots, on the desktop's theme",
    "light": "Light",
    "dark": "Dark",
}
TEXT_SIZES = (80, 90, 100, 115, 130, 150, 175, 200)


def _widget_palette(dark: bool) -> QPalette:
    window = "#25282D" if dark else "#EFF1F3"
    button = "#464C55" if dark else "#F7F8F9"
    base = "#4B515A" if dark else "#FFFFFF"
    ink = "#F7F8F9" if dark else "#16181B"
    faint = "#A9AFB7" if dark else "#7A8088"
    palette = QPalette(QColor(button), QColor(window))
    role = QPalette.ColorRole
    colours = {role.Base: base, role.AlternateBase: window, role.PlaceholderText: faint}
    colours |= {role.Highlight: "#0072B2", role.Accent: "#0072B2", role.HighlightedText: "#FFFFFF"}
    for part, colour in colours.items():
        palette.setColor(part, QColor(colour))
    for text in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(text, QColor(ink))
        palette.setColor(QPalette.ColorGroup.Disabled, text, QColor(faint))
    return palette


class Appearance(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.preferences = QSettings()
        theme = str(self.preferences.value("theme"))
        self.theme: Theme = next((each for each in THEMES if each == theme), "desktop")
        size = str(self.preferences.value("text-size"))
        self.text_size = next((step for step in TEXT_SIZES if str(step) == size), 100)
        self.presenting = False
        self.pixel_ratio = 1.0
        self._screen_height = QGuiApplication.primaryScreen().size().height()
        self._desktop_is_dark = QApplication.palette().window().color().lightness() < 128
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_desktop)
        self._apply()

    @property
    def palette(self) -> Palette:
        return DARK if self.theme == "dark" else LIGHT

    @property
    def em(self) -> int:
        """The height of text in pixels. Every other size is a multiple of it."""
        height = self._screen_height
        base = max(height / 40, 18) if self.presenting else min(max(height / 64, 14), 17)
        base = min(base, max(height / (30 if self.presenting else 38), 10))  # on a tiny screen
        most = max(height / 33, base)  # beyond this, the words leave no room for the plots
        return round(min(base * self.text_size / 100, most))

    @property
    def line_width(self) -> float:
        """In the screen's own pixels, which is how pyqtgraph measures pens."""
        return self.em * (0.24 if self.presenting else 0.2) * self.pixel_ratio

    def set_pixel_ratio(self, ratio: float) -> None:
        if ratio != self.pixel_ratio:
            self.pixel_ratio = ratio
            self.changed.emit()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.preferences.setValue("theme", theme)
        self._apply()

    def step_text_size(self, steps: int) -> None:
        """Go up or down the sizes; with 0, back to normal."""
        index = min(max(TEXT_SIZES.index(self.text_size) + steps, 0), len(TEXT_SIZES) - 1)
        size_before = self.text_size
        em_before = self.em
        self.text_size = TEXT_SIZES[index] if steps else 100
        if steps > 0 and self.em == em_before:  # the text is as large as the screen allows
            self.text_size = size_before
        self.preferences.setValue("text-size", self.text_size)
        self._apply()

    def set_presenting(self, presenting: bool, screen_height: int) -> None:
        self.presenting = presenting
        self._screen_height = screen_height
        self._apply()

    def _follow_desktop(self, scheme: Qt.ColorScheme) -> None:
        self._desktop_is_dark = scheme == Qt.ColorScheme.Dark
        self._apply()

    def _apply(self) -> None:
        dark = self.theme == "dark" or (self.theme == "desktop" and self._desktop_is_dark)
        QApplication.setPalette(_widget_palette(dark))
        font = QFont(QApplication.font().family())
        font.setPixelSize(self.em)
        QApplication.setFont(font)
        self.changed.emit()

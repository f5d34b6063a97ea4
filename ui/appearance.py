"""Preferences, which lie outside the Lab: theme, text size, motion and presenting."""

from typing import Literal

from PySide6.QtCore import QObject, QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QGuiApplication
from PySide6.QtWidgets import QApplication

from app.plotting.palette import DARK, LIGHT, Palette
from ui import theme

Theme = Literal["desktop", "light", "dark"]
THEMES: dict[Theme, str] = {
    "desktop": "As the desktop, but light while presenting",
    "light": "Light",
    "dark": "Dark",
}
TEXT_SIZES = (80, 90, 100, 115, 130, 150, 175, 200)
RESTYLE_AFTER_MS = 250  # longer than the pause between quick presses of a key


class Appearance(QObject):
    changed = Signal()
    em: int  # the height of text in pixels; every other size is a multiple of it

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.preferences = QSettings()
        chosen = str(self.preferences.value("theme"))
        self.theme: Theme = next((each for each in THEMES if each == chosen), "desktop")
        size = str(self.preferences.value("text-size"))
        self.text_size = next((step for step in TEXT_SIZES if str(step) == size), 100)
        self.motion = str(self.preferences.value("motion")) != "off"
        self._size_steps: list[int] = []  # asked for, and not yet taken
        self._size_timer = QTimer(self, singleShot=True, interval=RESTYLE_AFTER_MS)
        self._size_timer.timeout.connect(self._take_size_steps)
        self.presenting = False
        self.pixel_ratio = 1.0
        self._screen_height = QGuiApplication.primaryScreen().size().height()
        self._desktop_is_dark = QApplication.palette().window().color().lightness() < 128
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_desktop)
        self._apply()

    @property
    def is_dark(self) -> bool:
        """Projectors wash out black, so a presenter gets the dark theme only by asking for it."""
        if self.theme == "desktop":
            return self._desktop_is_dark and not self.presenting
        return self.theme == "dark"

    @property
    def palette(self) -> Palette:
        """The colours of marks."""
        return DARK if self.is_dark else LIGHT

    @property
    def colours(self) -> theme.Colours:
        """The colours of everything else."""
        return theme.DARK if self.is_dark else theme.LIGHT

    def _em_at(self, text_size: int) -> int:
        height = self._screen_height
        base = max(height / 40, 18) if self.presenting else min(max(height / 64, 14), 17)
        base = min(base, max(height / (30 if self.presenting else 38), 10))  # on a tiny screen
        most = max(height / 33, base)  # beyond this, the words leave no room for the plots
        return round(min(base * text_size / 100, most))

    @property
    def is_tight(self) -> bool:
        """Whether the text is so large that headings and buttons must give the plots their room."""
        return self._screen_height < 42 * self.em

    @property
    def line_width(self) -> float:
        """In the screen's own pixels, which is how pyqtgraph measures pens."""
        return self.em * (0.24 if self.presenting else 0.2) * self.pixel_ratio

    def set_pixel_ratio(self, ratio: float) -> None:
        if ratio != self.pixel_ratio:
            self.pixel_ratio = ratio
            self.changed.emit()

    def set_theme(self, chosen: Theme) -> None:
        self.theme = chosen
        self.preferences.setValue("theme", chosen)
        self._apply()

    def set_motion(self, motion: bool) -> None:
        """Whether a change is explained by a short motion, or shown at once."""
        self.motion = motion
        self.preferences.setValue("motion", "on" if motion else "off")

    def step_text_size(self, steps: int) -> None:
        """Go up or down the sizes; with 0, back to normal.

        Restyling is slow, so it is done once, when the keys have stopped coming.
        """
        self._size_steps.append(steps)
        self._size_timer.start()

    @property
    def is_resizing_text(self) -> bool:
        return bool(self._size_steps)

    def _take_size_steps(self) -> None:
        while self._size_steps:
            self._take_size_step(self._size_steps.pop(0))
        self.preferences.setValue("text-size", self.text_size)
        if self._em_at(self.text_size) != self.em:
            self._apply()

    def _take_size_step(self, steps: int) -> None:
        index = min(max(TEXT_SIZES.index(self.text_size) + steps, 0), len(TEXT_SIZES) - 1)
        size = TEXT_SIZES[index] if steps else 100
        can_grow = self._em_at(size) > self._em_at(self.text_size)  # or the screen allows no more
        if steps <= 0 or can_grow:
            self.text_size = size

    def set_presenting(self, presenting: bool, screen_height: int) -> None:
        self.presenting = presenting
        self._screen_height = screen_height
        self._apply()

    def _follow_desktop(self, scheme: Qt.ColorScheme) -> None:
        self._desktop_is_dark = scheme == Qt.ColorScheme.Dark
        self._apply()

    def _apply(self) -> None:
        self.em = self._em_at(self.text_size)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.setPalette(theme.widget_palette(self.colours))
        font = QFont(theme.font_family())
        font.setPixelSize(self.em)
        application.setFont(font)
        rules = theme.style_sheet(self.colours, self.em, tight=self.is_tight)
        if rules != application.styleSheet():  # setting them restyles every widget
            application.setStyleSheet("")  # Qt restyles sooner from no rules than from old ones
            application.setStyleSheet(rules)
        self.changed.emit()

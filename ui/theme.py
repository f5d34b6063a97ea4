"""The window's one set of colours, text sizes and spacings, and the styles that are made of them.

The colours of marks are in app/plotting/palette.py.
"""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template
from typing import Literal, TypeVar

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QWidget

from app import RESOURCES
from app.plotting import palette

W = TypeVar("W", bound=QWidget)

# Spacings, in pixels. They do not grow with the text, which leaves large text its room.
SMALL_GAP = 4
GAP = 8
LARGE_GAP = 16
MARGIN = 24
SCROLL_BAR = 10
RADIUS = 8

# Text sizes, as multiples of the ordinary one.
SMALL_TEXT = 0.88
LEAD_TEXT = 1.1
LARGE_TEXT = 1.3
HEADING_TEXT = 1.6
TITLE_TEXT = 2.1

Style = Literal[
    # For a QPushButton, which without a style is a quiet button with an outline.
    "primary",
    "link",
    "small-link",
    # For a label.
    "title",
    "heading",
    "subheading",
    "lead",
    "strong",
    "muted",
    "small",
    "bad-text",
    "good-verdict",
    "bad-verdict",
    # For a QFrame.
    "card",
    "wrong-card",
    "panel",
    "rule",
    "info",
    "warning",
    "good",
    "bad",
]


@dataclass(frozen=True, kw_only=True)
class Colours:
    page: str  # behind the plots
    panel: str  # behind the tabs, the controls and a lesson
    hover: str
    line: str  # between parts
    outline: str  # of a button or a box
    ink: str
    muted: str
    accent: str  # the main button, links, and whatever is chosen
    accent_hover: str
    on_accent: str
    accent_fill: str
    good: str
    good_fill: str
    bad: str
    bad_fill: str
    warning: str
    warning_fill: str


LIGHT = Colours(
    page=palette.LIGHT["paper"],
    panel="#F4F6F8",
    hover="#E8ECF0",
    line="#DFE3E8",
    outline="#C3CAD3",
    ink="#1B1F24",
    muted="#565F6B",
    accent="#0069A6",
    accent_hover="#005384",
    on_accent="#FFFFFF",
    accent_fill="#DFEEF8",
    good="#006F50",
    good_fill="#E0F3EC",
    bad="#AE3000",
    bad_fill="#FCE9E0",
    warning="#7D5200",
    warning_fill="#FFF3D1",
)
DARK = Colours(
    page=palette.DARK["paper"],
    panel="#202328",
    hover="#2D3138",
    line="#353A42",
    outline="#555C67",
    ink="#F1F2F4",
    muted="#AEB5BF",
    accent="#62B6F0",
    accent_hover="#8FCCF6",
    on_accent="#0B1620",
    accent_fill="#1B3547",
    good="#55D3A8",
    good_fill="#15332A",
    bad="#FF9C73",
    bad_fill="#40241A",
    warning="#F2BC4E",
    warning_fill="#3A3016",
)


def styled(widget: W, style: Style | None) -> W:
    """Give a widget one of the styles, or take its style away."""
    if widget.property("look") != style:
        widget.setProperty("look", style)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
    return widget


def text_font(em: int, size: float = 1, *, strong: bool = False) -> QFont:
    """The font for text that a widget paints or measures itself."""
    font = QFont()
    font.setPixelSize(round(em * size))
    font.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    return font


@cache
def font_family() -> str:
    """The lab brings its own typeface, so that a line of text is as long on every system."""
    for path in sorted((RESOURCES / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(path))
    return "Inter"


def widget_palette(colours: Colours) -> QPalette:
    """For the widgets that Qt's own style paints, such as those of the dialogs."""
    role = QPalette.ColorRole
    made = QPalette(QColor(colours.hover), QColor(colours.page))
    parts = {
        role.Button: colours.panel,
        role.Base: colours.page,
        role.AlternateBase: colours.panel,
        role.Mid: colours.outline,
        role.Midlight: colours.line,
        role.PlaceholderText: colours.muted,
        role.Highlight: colours.accent,
        role.Accent: colours.accent,
        role.Link: colours.accent,
        role.HighlightedText: colours.on_accent,
    }
    for part, colour in parts.items():
        made.setColor(part, QColor(colour))
    for text in (role.WindowText, role.Text, role.ButtonText):
        made.setColor(text, QColor(colours.ink))
        made.setColor(QPalette.ColorGroup.Disabled, text, QColor(colours.muted))
    return made


def style_sheet(colours: Colours, em: int, *, tight: bool) -> str:
    """The rules are in resources/theme.qss."""
    padding = round(em / 2) if tight else em
    sizes = {
        "small_text": SMALL_TEXT * em,
        "lead_text": LEAD_TEXT * em,
        "large_text": LARGE_TEXT * em,
        "heading_text": (LARGE_TEXT if tight else HEADING_TEXT) * em,
        "padding": padding,
        "focus_padding": padding - 1,  # the border is a pixel thicker
        "title_text": TITLE_TEXT * em,
        "em": em,
        "scroll_bar": SCROLL_BAR,
        "box": em - 2,  # of an empty tick box, inside its border
        "box_radius": em // 2,
        "grip": em // 2 * 2 + 2,
        "grip_radius": em // 2 + 1,
        "grip_overhang": em // 2 - 1,
        "radius": RADIUS,
        "indent": 1.1 * em,
    }
    lengths = {name: f"{round(size)}px" for name, size in sizes.items()}
    rules = Template((RESOURCES / "theme.qss").read_text(encoding="utf-8"))
    return rules.substitute(asdict(colours) | lengths, family=font_family())

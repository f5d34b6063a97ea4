"""The colours of both themes, after the colour-blind safe set of Okabe and Ito (2008)."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from app.plotting.marks import Colour, ColourMap, Dash, Shade
from numerics.arrays import Floats

TEXT_CONTRAST = 4.5  # the least that WCAG 2 allows at level AA

# In units of the line's width.
DASHES: dict[Dash, tuple[float, ...]] = {
    "solid": (),
    "dashed": (3, 2),
    "dotted": (1, 1.6),
    "dash-dot": (5, 2, 1, 2),
    "long": (8, 2.5),
    # These tell learners apart. Their gaps are narrow, so that each still reads as one line.
    "broken": (5, 0.7),
    "short": (2.4, 0.8),
    "beaded": (1, 0.6),
    "chained": (4, 0.8, 1, 0.8),
    "stitched": (6, 0.8, 0.8, 0.8, 0.8, 0.8),
    "paired": (2.2, 0.6, 2.2, 2.2),
    "dot-pairs": (1, 0.6, 1, 2.2),
}

# Colours for curves that have no meaning of their own, in the order in which they are handed out.
SERIES: tuple[Colour, ...] = ("orange", "sky", "vermilion", "olive", "green", "purple", "grey")


_SERIES_DASHES: tuple[Dash, ...] = (
    "short", "chained", "beaded", "long", "paired", "stitched", "dot-pairs", "broken",
)  # fmt: skip


def series_look(index: int) -> tuple[Colour, Dash]:
    """The colour and dash of a curve in a list. None is solid, as the curve they stand by is."""
    return SERIES[index % len(SERIES)], _SERIES_DASHES[index % len(_SERIES_DASHES)]


_MEANINGS = {
    "gibbs": "green",
    "bayes": "purple",
    "positive": "blue",
    "negative": "vermilion",
    "chosen": "blue",
    "guide": "grey",
    "teacher": "ink",
    "rule": "indigo",
}
_RAMPS: dict[ColourMap, tuple[Colour, ...]] = {
    "vote": ("vermilion", "paper", "blue"),
    "weight": ("paper", "green"),
    "ink": ("paper", "ink"),
    "cut": ("orange", "paper", "green"),
}


@dataclass(frozen=True, eq=False)
class Palette:
    colours: Mapping[str, str]

    def __getitem__(self, colour: Colour) -> str:
        return self.colours[_MEANINGS.get(colour, colour)]

    def text(self, colour: Colour) -> str:
        """The colour for words: as near to the mark's as can be read. Words in the paper's own
        colour lie on something else, and stay as they are.
        """
        return self[colour] if colour == "paper" else _readable(self, colour)

    def pixels(self, shade: Shade) -> NDArray[np.uint8]:
        """A Shade as RGBA."""
        levels = (shade.values * 255 + 0.5).astype(np.intp, order="C")
        return _ramp(self, shade.colour_map, shade.opacity).take(levels, axis=0)


def _channels(code: str) -> Floats:
    """Red, green and blue, from 0 to 255."""
    return np.array(list(bytes.fromhex(code[1:])), dtype=float)


def _luminance(code: str) -> float:
    shares = _channels(code) / 255
    light = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return float(light @ (0.2126, 0.7152, 0.0722))


def contrast(one: str, other: str) -> float:
    """The contrast ratio of WCAG 2, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@cache
def _readable(palette: Palette, colour: Colour) -> str:
    """The colour, with just enough ink mixed in to be read on a grid line, and so on the paper."""
    start = _channels(palette[colour])
    ink = _channels(palette["ink"])
    mixtures = (np.rint(start + share * (ink - start)) for share in np.linspace(0, 1, 51))
    codes = ("#" + bytes(mixture.astype(np.uint8)).hex().upper() for mixture in mixtures)
    return next(code for code in codes if contrast(code, palette["grid"]) >= TEXT_CONTRAST)


@cache
def _ramp(palette: Palette, colour_map: ColourMap, opacity: float) -> NDArray[np.uint8]:
    """256 opaque colours, each mixed with the paper."""
    codes = [palette[name][1:] + "FF" for name in ("paper", *_RAMPS[colour_map])]
    colours = np.array([list(bytes.fromhex(code)) for code in codes])
    stops = opacity * colours[1:] + (1 - opacity) * colours[0]
    places = np.linspace(0, 255, len(stops))
    channels = [np.interp(np.arange(256), places, channel) for channel in stops.T]
    return np.column_stack(channels).round().astype(np.uint8)


_OKABE_ITO = {
    "blue": "#0072B2",
    "orange": "#E69F00",
    "sky": "#56B4E9",
    "vermilion": "#D55E00",
}
# Their yellow vanishes on white, so it is darkened there; on black, so does their blue. Amber is
# their orange made fit for text, and the other colours are ours. Their green and purple are one
# grey to a deuteranope, so our green is yellower, and our purple is bluer and darker.
LIGHT = Palette(
    _OKABE_ITO
    | {"olive": "#8F8200", "paper": "#FFFFFF", "ink": "#16181B", "grey": "#62676E"}
    | {"grid": "#E3E5E8", "indigo": "#5437C4", "amber": "#8A5A00", "wine": "#9C1F55"}
    | {"brown": "#7A4A21", "cyan": "#00B5C9", "lime": "#7DB800", "red": "#E8112D"}
    | {"plum": "#7E1450", "green": "#1FA35C", "purple": "#B0288C"}
)
DARK = Palette(
    _OKABE_ITO
    | {"olive": "#F0E442", "paper": "#17191C", "ink": "#F1F2F4", "grey": "#A9AFB7"}
    | {"grid": "#33373D", "blue": "#3590E0", "sky": "#9AD6F7", "vermilion": "#EE7419"}
    | {"indigo": "#B3A2FF", "amber": "#F2BC4E", "wine": "#F2779F"}
    | {"brown": "#B08968", "cyan": "#1FE0E0", "lime": "#A0E030", "red": "#FF4545"}
    | {"plum": "#C92EF0", "green": "#4CCB7F", "purple": "#E060C0"}
)

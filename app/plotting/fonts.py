"""Fonts for an exported picture: DejaVu Sans, and whichever others the user's text needs."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

BASE = "DejaVu Sans"
NO_FONT = "A box stands for a character that no installed font has."


def missing_from_base(characters: Iterable[str]) -> set[int]:
    """The code points of those characters that the base font lacks."""
    base = FT2Font(font_manager.findfont(BASE))
    wanted = {ord(character) for character in characters if character.isprintable()}
    return wanted - base.get_charmap().keys()


@lru_cache(maxsize=8)
def families_for(characters: frozenset[str]) -> tuple[list[str], bool]:
    """The font families to try in turn, and whether together they have every character."""
    missing = missing_from_base(characters)
    families = [BASE]
    for font in _system_fonts() if missing else ():
        if found := missing & font.get_charmap().keys():
            font_manager.fontManager.addfont(str(font.fname))
            families.append(font.family_name)
            missing -= found
            if not missing:
                break
    return families, not missing


def _system_fonts() -> Iterator[FT2Font]:
    """Upright fonts of normal weight that Matplotlib can draw, sans-serif ones first."""
    for path in sorted(font_manager.findSystemFonts(), key=lambda p: ("sans" not in p.lower(), p)):
        try:
            font = FT2Font(path)
        except (OSError, RuntimeError):
            continue
        # The font Last Resort, which macOS has, claims every character but draws only boxes.
        if "lastresort" in font.family_name.replace(" ", "").lower():
            continue
        if font.scalable and font.style_name in ("Regular", "Book", "Normal", "Medium"):
            yield font

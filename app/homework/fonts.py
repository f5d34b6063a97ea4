"""Fonts for ReportLab: DejaVu Sans, and whichever installed fonts the user's text needs."""

import hashlib
import io
from functools import cache, lru_cache
from pathlib import Path

import matplotlib
from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from app.plotting.fonts import families_for

FONTS = {"": "DejaVuSans", "bold": "DejaVuSans-Bold", "italic": "DejaVuSans-Oblique"}


@cache
def _dejavu(style: str) -> TTFont:
    name = FONTS[style]
    font = TTFont(name, Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf"))
    pdfmetrics.registerFont(font)
    return font


def fonts_for(text: str, style: str) -> dict[str, str]:
    """The name of a font for each printable character, if some font has it."""
    fonts: dict[str, str] = {}
    wanted = {c for c in text if c.isprintable()}
    for font in (_dejavu(""), _dejavu(style)):
        fonts |= {c: font.fontName for c in wanted if ord(c) in font.face.charToGlyph}
    families, _ = families_for(frozenset(wanted - fonts.keys()))
    for family in families[1:]:  # the first is DejaVu Sans
        known = _installed(family).getBestCmap() or {}
        if found := "".join(sorted(c for c in wanted - fonts.keys() if ord(c) in known)):
            fonts |= dict.fromkeys(found, _subset(family, found))
    return fonts


@lru_cache(maxsize=4)
def _installed(family: str) -> ttLib.TTFont:
    path = font_manager.findfont(font_manager.FontProperties(family=[family]))
    return ttLib.TTFont(str(path), fontNumber=0)


def _subset(family: str, characters: str) -> str:
    """Register a TrueType font of these characters alone, and give its name.

    ReportLab embeds no other kind, and many Chinese fonts have PostScript outlines.
    """
    name = "Excerpt" + hashlib.sha256(f"{family} {characters}".encode()).hexdigest()[:16]
    if name in pdfmetrics.getRegisteredFontNames():
        return name
    source = _installed(family)
    shapes = source.getGlyphSet()
    known = source.getBestCmap()
    names = {ord(c): known[ord(c)] for c in characters}
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    metrics = {".notdef": (0, 0)}
    for each in names.values():
        outline = DecomposingRecordingPen(shapes)
        pen = TTGlyphPen(None)
        shapes[each].draw(outline)
        outline.replay(Cu2QuPen(pen, max_err=1))
        glyphs[each] = pen.glyph()
        metrics[each] = source["hmtx"][each]
    em = source["head"].unitsPerEm
    builder = FontBuilder(em)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=em * 4 // 5, descent=-em // 5)
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupPost(keepGlyphNames=False)
    builder.save(content := io.BytesIO())
    pdfmetrics.registerFont(TTFont(name, io.BytesIO(content.getvalue())))
    return name

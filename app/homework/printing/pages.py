"""Turn a Paper into a PDF. Typst sets the pages by resources/print/pages.typ.

Every text reaches Typst as JSON, so none is ever read as Typst's own markup.
"""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import matplotlib
import typst

from app import RESOURCES
from app.homework.printing.page_words import Data, words_data
from app.homework.printing.paper import Entry, Paper, Section
from app.lessons.responses.questions import LETTERS
from app.lessons.text.markup import Span
from app.plotting.fonts import NO_FONT, families_for
from app.plotting.layout import Size
from app.plotting.page import side_by_side
from app.plotting.plot import Plot
from app.words import shortened

TEMPLATE = RESOURCES / "print" / "pages.typ"

# In points.
WIDTH = 487
PLOT_HEIGHT = 190
LARGE_PLOT_HEIGHT = 260  # to read a number from, or to draw on
PLOT_TYPE = 8.5
DPI = 300  # of a plot's shading; all else in it is an outline


class Pages:
    """Iterate over `drawing` first, which uses Matplotlib. Then `pdf` may run in any thread."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self._data = _head_data(paper)
        self.font_warning = ""  # known once the drawing is done

    def drawing(self) -> Iterator[int]:
        """Pauses before each picture, and gives the number of the step that it belongs to."""
        steps = []
        for number, section in enumerate(self.paper.sections, 1):
            yield number
            rows = []
            for first in range(0, len(section.plots), 2):
                yield number
                large = section.large_plots and first == 0
                rows.append(_row_data(section.plots[first : first + 2], large=large))
            steps.append(_step_data(section) | {"rows": rows})
        self._data["steps"] = steps
        self._choose_fonts()

    def _choose_fonts(self) -> None:
        """Left to itself, Typst may pick a font that has only a box for every character."""
        characters = frozenset(json.dumps(self._data, ensure_ascii=False))
        self._data["fonts"], complete = families_for(characters)
        if not complete:
            self._data["remarks"] = [_plain(NO_FONT)]
            self.font_warning = (
                "Some characters are printed as boxes, since no installed font has them. "
                "Install a font for their script, such as a Noto font, and restart the lab."
            )

    def pdf(self) -> bytes:
        return typst.compile(
            TEMPLATE,
            root=TEMPLATE.parent,
            font_paths=_fonts(),
            sys_inputs={"paper": json.dumps(self._data)},
        )


@cache
def _fonts() -> typst.Fonts:
    """The installed fonts, and Matplotlib's, so that every computer has DejaVu Sans."""
    folder = Path(matplotlib.get_data_path(), "fonts", "ttf")
    return typst.Fonts(include_embedded_fonts=False, font_paths=[folder])


def _plain(text: str) -> Data:
    return words_data([Span(text)])


def _entry_data(entry: Entry) -> Data:
    return {"label": entry.label, "words": words_data(entry.words), "right": entry.right}


def _head_data(paper: Paper) -> Data:
    name = [Entry([Span(paper.name)], "Name")] if paper.name else []
    return {
        "width": WIDTH,
        "kind": paper.kind,
        "title": _plain(paper.title),
        "short_title": _plain(shortened(paper.title, 36)),
        "document_title": f"{paper.kind}: {shortened(paper.title, 200)}",
        "author": shortened(paper.name or "", 200),
        "variant": f"Variant {paper.variant}" if paper.variant else "",
        "date": paper.date,
        "asks_for_name": paper.name == "",
        "entries": [_entry_data(entry) for entry in [*name, *paper.entries]],
        "remarks": [],
        "attachment": paper.attachment,
    }


def _step_data(section: Section) -> Data:
    choices = [
        {"letter": LETTERS[place], "words": words_data(words), "ticked": place == section.ticked}
        for place, words in enumerate(section.choices)
    ]
    return {
        "title": _plain(section.title),
        "question": words_data(section.question),
        "choices": choices,
        "blanks": [blank._asdict() for blank in section.blanks],
        "lines": section.lines,
        "entries": [_entry_data(entry) for entry in section.entries if entry.words],
        "formula": words_data([Span(section.formula, "math")]),
        "remarks": [_plain(remark) for remark in section.remarks],
    }


def _row_data(plots: list[Plot], *, large: bool) -> Data:
    height = LARGE_PLOT_HEIGHT if large else PLOT_HEIGHT
    svg = side_by_side(plots, Size(WIDTH / 72, height / 72, PLOT_TYPE, DPI), "svg")
    titles = ". ".join(shortened(plot.title) for plot in plots)
    return {"svg": svg.decode(), "height": height, "titles": titles}


def drawn(paper: Paper) -> Pages:
    """Pages that are ready for `pdf`, where no window has to be kept responsive."""
    pages = Pages(paper)
    for _ in pages.drawing():
        pass
    return pages

"""The choices for an exported figure: its size, and the grid of its plots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from app.plotting.plot import Plot

Grid = tuple[tuple[int, ...], ...]  # rows of places in a list of plots; a repeated one spans them


@dataclass(frozen=True)
class Size:
    width: float  # in inches
    height: float | None  # None is as tall as the plots and their words need
    type: float = 9  # in points; it shrinks where the words would crowd the plots out
    dpi: float = 200


SLIDE = Size(10, 5.625, 14, 192)
COLUMN = Size(3.4, None, 8, 400)
SMALL = Size(6.4, None, 11, 100)  # for an animation on a web page


@dataclass(frozen=True)
class PageLayout:
    size: Size
    grid: Grid = ((0,),)
    widths: tuple[int, ...] = ()  # of the columns, if they are not equal
    heights: tuple[int, ...] = ()
    title: str = ""  # above all the plots
    captions: bool = True  # with values and notices

    def stacked(self, plots: Sequence[Plot]) -> "PageLayout":
        """For a narrow page: one plot under another. Of many plots, small pictures share rows."""

        def is_small(n: int) -> bool:
            return plots[n].bare and plots[n].aspect < 1.3

        rows: list[tuple[int, ...]] = []
        for small, run in groupby(range(len(plots)), is_small):
            places = tuple(run)
            abreast = 1
            if small and len(plots) > 3:
                abreast = 3 if len(places) == 3 else 2
            rows += [places[start : start + abreast] for start in range(0, len(places), abreast)]
        # Six columns can be shared equally by one, two or three plots.
        grid = tuple(tuple(n for n in row for _ in range(6 // len(row))) for row in rows)
        return replace(self, grid=grid, widths=(), heights=())

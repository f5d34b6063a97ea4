"""One plot in its box on a page, with its title, axes and legend.

Lengths are in points, from the top left. An em is the size of the type.
"""

import math
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnnotationBbox

from app.plotting.marks import Mark, Note
from app.plotting.matplotlib_marks import NOTE_SIZE, draw_marks, name_curves
from app.plotting.plot import Plot
from app.plotting.text import SMALL, Paragraph, width_of, wrapped
from app.plotting.ticks import ticks, ticks_apart
from app.words import shortened

_TITLE = 1.12  # the type of a title, in ems
_TALLEST = 34  # the highest square axes, in ems
_USUAL_SHAPE = 0.62  # the height of the axes over their width, where nothing else decides it
# In ems of small print: a legend entry's sample with its gaps, and the spacing of the entries.
_HANDLE = 3.9
_LEGEND_LINE = 1.42
# A picture narrower than this gets smaller marks and notes. A wide one has more notes in a row.
_FULL_PICTURE = 27
_FULL_WIDE_PICTURE = 38


def _legend_entries(plot: Plot) -> list[Mark]:
    return [mark for mark in plot.legend if mark.name not in plot.hidden]


class Panel:
    """It leaves room for the words of all its frames, so that an animation's axes hold still.

    From the top down come the title and subtitle, the legend unless it stands beside the axes, the
    axes, and their label. With no `height`, the panel is as tall as these need.
    """

    def __init__(self, frames: Sequence[Plot], width: float, height: float | None, em: float):
        self.width = width
        self._em = em
        self._small = SMALL * em
        plot = frames[-1]
        self._title = max(Paragraph(each.title, width, _TITLE * em).height for each in frames)
        subtitle = max(Paragraph(each.subtitle, width, self._small).height for each in frames)
        self._head = self._title + subtitle + 0.5 * em

        # The margins around the axes, and the lengths to which their labels are wrapped.
        self._left = self._right = bottom = 0.3 * em
        self._y_room = _USUAL_SHAPE * width if height is None else max(height - self._head - em, em)
        if not plot.bare:
            numbers = max((width_of(text, self._small) for _, text in ticks(plot.y, 7)), default=0)
            self._left += numbers + 0.8 * em + Paragraph(plot.y.label, self._y_room, em).height
            self._right += 0.7 * em
        self._fit_legend(frames, height)
        self._x_room = max(width - self._left - self._right - self._legend_width, em)
        if not plot.bare:
            bottom += 1.7 * em + Paragraph(plot.x.label, self._x_room, em).height

        self._fit_axes(plot, height, self._head + self._legend_height + bottom)
        self._overhang = 0.0  # how far notes may stand out at the sides of the axes
        self._drop = 0.0  # how far the axes are lowered, to stay in the middle of the box
        if plot.bare:
            self._fit_notes(frames, height_is_free=height is None)

    def _fit_legend(self, frames: Sequence[Plot], height: float | None) -> None:
        """It stands beside the axes where the box is wide, and otherwise in columns above them."""
        size = self._small
        plot = frames[-1]
        self._legend_width = self._legend_height = 0.0  # what it takes from the axes
        self._legend_columns = 1
        self._label_room = self.width - _HANDLE * size
        count = max(len(_legend_entries(each)) for each in frames)
        if not count:
            return

        def measure(room: float) -> tuple[float, list[list[int]]]:
            """The width of the widest entry, and the lines of each entry in each frame."""
            labels = [self._legend_labels(each, room) for each in frames]
            lines = {line for frame in labels for label in frame for line in label}
            widest = max((width_of(line, size) for line in lines), default=0)
            return widest + _HANDLE * size, [[len(label) for label in frame] for frame in labels]

        tall = height - self._head if height else _TALLEST * self._em
        spare = self.width - self._left - tall * (plot.aspect if plot.square else 1.1)
        room = min(14 * size, spare - _HANDLE * size)
        if room > 7 * size:
            widest, lines = measure(room)
            if height is None and not plot.square:  # the axes lose height with their width
                tall = _USUAL_SHAPE * (self.width - self._left - self._right - widest)
            if max(map(sum, lines)) * _LEGEND_LINE * size <= tall:
                self._legend_width = widest
                self._label_room = room
                return
        widest, lines = measure(self._label_room)
        self._legend_columns = max(1, min(count, int((self.width + size) / widest)))
        extra_lines = max(sum(each) - len(each) for each in lines)
        rows = math.ceil(count / self._legend_columns) + extra_lines
        self._legend_height = rows * _LEGEND_LINE * size + 0.4 * self._em

    def _legend_labels(self, plot: Plot, room: float) -> list[list[str]]:
        return [wrapped(shortened(m.label), room, self._small) for m in _legend_entries(plot)]

    def _fit_axes(self, plot: Plot, height: float | None, words: float) -> None:
        """`words` is the height of all that stands above and below the axes."""
        across = self._x_room
        if height is None and plot.square:
            height = words + min(across / plot.aspect, _TALLEST * self._em)
        elif height is None:
            height = words + _USUAL_SHAPE * across
        up = max(height - words, 1)
        self.height = height
        self.crowded = up < 0.45 * height or across < 0.45 * self.width
        if plot.square:
            across = min(across, up * plot.aspect)
            up = across / plot.aspect
        self._axes_width, self._axes_height = across, up

    def _fit_notes(self, frames: Sequence[Plot], height_is_free: bool) -> None:
        """A picture's notes may stand out at its sides. It narrows until they are in the box."""
        scale = self._scale(frames[-1])
        for plot in frames:
            for note in (mark for mark in plot.visible if isinstance(mark, Note)):
                start, width = self._note_extent(note, plot, scale)
                self._overhang = max(self._overhang, -start, start + width - self._axes_width)
        self._overhang = min(self._overhang, self._x_room / 5)
        share = min(1, (self._x_room - 2 * self._overhang) / self._axes_width)
        freed = (1 - share) * self._axes_height
        self._axes_width *= share
        self._axes_height *= share
        if height_is_free:
            self.height -= freed
        else:
            self._drop = freed / 2

    def _note_extent(self, note: Note, plot: Plot, scale: float) -> tuple[float, float]:
        """Where a note starts, from the left of the axes, and its width."""
        width = width_of(note.text, NOTE_SIZE * note.size * scale)
        share = (note.x[0] - plot.x.low) / (plot.x.high - plot.x.low)
        return float(share * self._axes_width - note.anchor[0] * width), width

    def _scale(self, plot: Plot) -> float:
        """The size of marks and notes, against those of a full-sized picture."""
        size = self._small
        share = 1.0
        if plot.bare and plot.aspect > 1.3:
            share = self._axes_width / (_FULL_WIDE_PICTURE * size)
        elif plot.bare:
            share = math.sqrt(max(self._axes_width, self._axes_height) / (_FULL_PICTURE * size))
        return min(share, 1) * size / NOTE_SIZE

    def draw(self, figure: Figure, plot: Plot, left: float, top: float, names: bool) -> None:
        """`names` says whether to write the curves' names beside them."""
        page_width, page_height = 72 * figure.get_size_inches()
        middle = left + self.width / 2
        Paragraph(plot.title, self.width, _TITLE * self._em).write(figure, middle, top)
        subtitle = Paragraph(plot.subtitle, self.width, self._small)
        subtitle.write(figure, middle, top + self._title, colour="grey")

        width, height = self._axes_width, self._axes_height
        start = left + self._left + (self._x_room - width) / 2
        bottom = top + self._head + self._legend_height + self._drop + height
        axes = figure.add_axes(
            (start / page_width, 1 - bottom / page_height, width / page_width, height / page_height)
        )
        artists = draw_marks(axes, plot, self._scale(plot))
        self._keep_notes_inside(plot, artists)
        if not plot.bare:
            self._number_axes(axes, plot)
            x_label = Paragraph(plot.x.label, self._x_room, self._em)
            x_label.write(figure, start + width / 2, bottom + 1.6 * self._em)
            y_label = Paragraph(plot.y.label, self._y_room, self._em)
            edge = start - self._left + 0.3 * self._em
            y_label.write(figure, edge, bottom - height / 2, upwards=True)
        elif not (plot.x.log or plot.y.log):  # a frame along its edge is drawn whole
            x_rim, y_rim = ((axis.high - axis.low) / 200 for axis in (plot.x, plot.y))
            axes.set_xlim(plot.x.low - x_rim, plot.x.high + x_rim)
            axes.set_ylim(plot.y.low - y_rim, plot.y.high + y_rim)
        if entries := _legend_entries(plot):
            x = start + width + self._overhang + self._right if self._legend_width else middle
            figure.legend(
                [artists[mark] for mark in entries],
                ["\n".join(lines) for lines in self._legend_labels(plot, self._label_room)],
                ncols=self._legend_columns,
                loc="upper left" if self._legend_width else "upper center",
                bbox_to_anchor=(x / page_width, 1 - (top + self._head) / page_height),
                fontsize=self._small,
            )
            if names:
                name_curves(axes, plot, width, height, self._small)

    def _keep_notes_inside(self, plot: Plot, artists: dict[Mark, Artist]) -> None:
        for note, artist in artists.items():
            if isinstance(note, Note) and isinstance(artist, AnnotationBbox) and not plot.x.log:
                start, width = self._note_extent(note, plot, self._scale(plot))
                inside = max(-self._overhang, min(start, self._axes_width + self._overhang - width))
                artist.boxcoords = "offset points"
                artist.xybox = (inside - start, 0)

    def _number_axes(self, axes: Axes, plot: Plot) -> None:
        em = self._em
        size = self._small
        x_ticks = ticks_apart(plot.x, 7, self._axes_width, lambda text: width_of(text, size) + size)
        y_ticks = ticks_apart(plot.y, 7, self._axes_height, lambda _: 1.5 * size)
        for side, marks in ((axes.xaxis, x_ticks), (axes.yaxis, y_ticks)):
            side.set_ticks([position for position, _ in marks], [text for _, text in marks])
        axes.tick_params(labelsize=size, length=0.25 * em, pad=0.25 * em, grid_linewidth=em / 16)
        axes.set(xlim=(plot.x.low, plot.x.high), ylim=(plot.y.low, plot.y.high))

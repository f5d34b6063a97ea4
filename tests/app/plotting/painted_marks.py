"""What every kind of mark must look like. The tests of the screen and of exports share these.

Each check takes `paint`, which turns a Plot into a Picture, and the axes. Places are shares of the
axes, and no drawing is its own mirror image.
"""

from itertools import pairwise

import numpy as np
import pytest
from matplotlib.path import Path
from scipy.ndimage import binary_fill_holes

from app.plotting.marks import Area, Curve, Dots, Note, Region, Shade
from app.plotting.plot import Axis, Plot
from tests.app.plotting.pixels import share_of, value_at

AXES = {
    "linear": (Axis("x", -2, 8), Axis("y", -1, 4)),
    "log x": (Axis("x", 0.1, 100, log=True), Axis("y", -1, 4)),
    "log y": (Axis("x", -2, 8), Axis("y", 0.01, 10, log=True)),
}
CLOSE = 0.01  # of an axis, which is three to five pixels


def data(axes, *places):
    """The x and y of some places."""
    across, up = np.transpose(places)
    return value_at(across, axes[0]), value_at(up, axes[1])


def plot_of(axes, *marks, **options):
    return Plot("", *axes, marks, **options)


def mirrored(place):
    across, up = place
    return (1 - across, up), (across, 1 - up), (1 - across, 1 - up)


def along(start, end, count):
    return np.linspace(start, end, count + 2)[1:-1]


def assert_only_at(picture, place, colour):
    assert picture.has(place, colour), f"no {colour} at {place}"
    for other in mirrored(place):
        assert not picture.has(other, colour, reach=3), f"{colour} at the mirrored place {other}"


def curves(paint, axes):
    corners = (0.05, 0.62), (0.2, 0.93), (0.42, 0.7)
    gap = (0.55, 0.13), (0.65, 0.13), (np.nan, np.nan), (0.8, 0.13), (0.95, 0.13)
    dashed = (0.05, 0.33), (0.25, 0.33), (0.45, 0.33)
    picture = paint(
        plot_of(
            axes,
            Curve("solid", "blue", *data(axes, *corners)),
            Curve("gap", "red", *data(axes, *gap)),
            Curve("dashed", "green", *data(axes, *dashed), dash="dashed"),
            Curve("heavy", "orange", *data(axes, (0.55, 0.55), (0.95, 0.55)), weight=4),
            Curve("faint", "plum", *data(axes, (0.6, 0.7), (0.9, 0.7)), weight=4, opacity=0.4),
            Curve("leaving", "lime", *data(axes, (0.7, 0.85), (0.8, 1.45))),
        )
    )
    for start, end in pairwise(corners):
        for place in along(start, end, 6):
            assert_only_at(picture, place, "blue")
    assert picture.box_of("blue") == pytest.approx((0.05, 0.62, 0.42, 0.93), abs=CLOSE)
    assert_only_at(picture, (0.62, 0.13), "red")
    assert_only_at(picture, (0.87, 0.13), "red")
    assert not picture.has((0.72, 0.13), "red", reach=10)
    inked = [picture.has(place, "green", reach=0) for place in along(dashed[0], dashed[-1], 150)]
    assert 0.4 < np.mean(inked) < 0.8
    assert picture.has((0.75, 0.55 + 0.012), "orange")
    assert not picture.has((0.87, 0.13 + 0.015), "red")
    assert picture.is_filled((0.75, 0.7), "plum", opacity=0.4)
    assert_only_at(picture, (0.72, 0.97), "lime")


def _outlines():
    """Each shape as a polygon, with y upwards."""
    turn = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    radii = np.tile([1, 0.38], 5)
    arm = np.array([(0, 0.4), (0.6, 1), (1, 0.6)])
    bar = np.array([(-0.27, 1), (0.27, 1), (0.27, 0.27)])
    quarter_turn = np.array([(0, -1), (1, 0)])
    return {
        "circle": np.column_stack([np.cos(turn), np.sin(turn)]),
        "triangle": np.array([(-1, -1), (1, -1), (0, 1)]),
        "square": np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]),
        "diamond": np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]),
        "wedge": np.array([(-1, 1), (1, 1), (0, -1)]),
        "star": np.column_stack([radii * np.sin(turn[::4]), radii * np.cos(turn[::4])]),
        "cross": np.vstack([arm @ np.linalg.matrix_power(quarter_turn, n) for n in range(4)]),
        "plus": np.vstack([bar @ np.linalg.matrix_power(quarter_turn, n) for n in range(4)]),
        "left": np.array([(1, -1), (1, 1), (-1, 0)]),
        "right": np.array([(-1, -1), (-1, 1), (1, 0)]),
    }


OUTLINES = _outlines()


def shape_of(inked):
    """The name of the outline that fits some pixels best, when stretched over them."""
    rows, columns = np.nonzero(inked)
    solid = binary_fill_holes(inked)[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    height, width = solid.shape
    across, down = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    centres = np.column_stack([across.ravel(), 1 - down.ravel()])

    def agreement(name):
        corners = OUTLINES[name] - OUTLINES[name].min(axis=0)
        inside = Path(corners / corners.max(axis=0)).contains_points(centres)
        return np.mean(inside == solid.ravel())

    return max(OUTLINES, key=agreement)


def dots(paint, axes):
    shapes = list(OUTLINES)
    _dots_of(shapes[:7], paint, axes)
    _dots_of(shapes[-7:], paint, axes)


def _dots_of(shapes, paint, axes):
    across = dict(zip(shapes, np.linspace(0.08, 0.86, len(shapes)), strict=True))
    small = (0.13, 0.13), (0.33, 0.27), (np.nan, np.nan), (0.73, 0.07)
    marks = [
        Dots("small", "green", *data(axes, *small)),
        Dots("faint", "plum", *data(axes, (0.93, 0.3)), size=2, opacity=0.4),
    ]
    for shape, at in across.items():
        filled = data(axes, (at, 0.87))
        hollow = data(axes, (at, 0.66))
        marks.append(Dots(shape, "blue", *filled, shape=shape, size=4))
        marks.append(Dots(shape, "red", *hollow, shape=shape, size=4, hollow=True))
    picture = paint(plot_of(axes, *marks))
    for shape, at in across.items():
        assert picture.is_filled((at, 0.87), "blue"), shape
        assert not picture.has((at, 0.66), "red"), shape
        for up, colour in ((0.87, "blue"), (0.66, "red")):
            assert shape_of(picture.is_colour(picture.around((at, up), 30), colour)) == shape
            assert not picture.has((at, 1 - up), colour, reach=30)
    for place in (small[0], small[1], small[3]):
        assert_only_at(picture, place, "green")
    left, bottom, right, top = picture.box_of("green")
    assert ((left + right) / 2, (bottom + top) / 2) == pytest.approx((0.43, 0.17), abs=CLOSE / 2)
    assert right - left < 0.64
    assert picture.is_filled((0.93, 0.3), "plum", opacity=0.4)


def error_bars(paint, axes):
    """On a logarithmic axis a bar reaches further down than up."""
    x, y = data(axes, (0.17, 0.77), (0.33, 0.71))
    error = y - value_at([0.6, 0.63], axes[1])
    picture = paint(plot_of(axes, Dots("mean", "blue", x, y, error=error)))
    for at, mean, bar in zip((0.17, 0.33), y, error, strict=True):
        low, high = share_of(np.array([mean - bar, mean + bar]), axes[1])
        for place in along((at, low), (at, high), 4):
            assert picture.has(place, "blue", reach=2)
            assert not any(picture.has(other, "blue") for other in mirrored(place))
        across, up = picture.places_with("blue")
        own = np.abs(across - at) < 0.05
        assert (up[own].min(), up[own].max()) == pytest.approx((low, high), abs=CLOSE / 2)
        for end in (low, high):
            assert np.ptp(across[own & (np.abs(up - end) < CLOSE / 2)]) > CLOSE, "it has no cap"


def areas_and_regions(paint, axes):
    """An area reaches to y = 0, which lies below the whole of a logarithmic axis."""
    floor = 0 if axes[1].log else float(share_of(0, axes[1]))
    area = data(axes, (0.05, 0.9), (0.3, 0.45))
    triangle = data(axes, (0.55, 0.55), (0.95, 0.55), (0.95, 0.95))
    square = data(axes, (0.6, 0.05), (0.9, 0.05), (0.9, 0.3), (0.6, 0.3))
    faint_area = data(axes, (0.35, 0.5), (0.48, 0.5))
    picture = paint(
        plot_of(
            axes,
            Area("area", "sky", *area),
            Area("faint area", "red", *faint_area, opacity=0.4),
            Region("region", "orange", *triangle),
            Region("faint region", "green", *square, opacity=0.4),
        )
    )
    assert picture.box_of("sky") == pytest.approx((0.05, floor, 0.3, 0.9), abs=1.5 * CLOSE)
    assert picture.is_filled((0.08, 0.75), "sky")
    assert picture.is_filled((0.27, 0.75), "paper")
    assert picture.box_of("orange") == pytest.approx((0.55, 0.55, 0.95, 0.95), abs=1.5 * CLOSE)
    assert picture.is_filled((0.87, 0.63), "orange")
    assert picture.is_filled((0.63, 0.87), "paper")
    assert picture.is_filled((0.43, 0.33), "red", opacity=0.4)
    assert picture.is_filled((0.75, 0.13), "green", opacity=0.4)


def shades(paint, axes):
    """The first row of the values is the lowest. The vote's colours run from vermilion to blue."""
    values = np.array([[0, 0.5], [1, 0.75]])
    boxes = {"blocky": ((0.05, 0.6), (0.3, 0.9)), "smooth": ((0.4, 0.15), (0.65, 0.45))}
    faint = data(axes, (0.75, 0.65), (0.95, 0.95))
    picture = paint(
        plot_of(
            axes,
            Shade(
                "blocky",
                "positive",
                *data(axes, *boxes["blocky"]),
                values=values,
                blocky=True,
                colour_map="vote",
            ),
            Shade(
                "smooth",
                "positive",
                *data(axes, *boxes["smooth"]),
                values=values,
                colour_map="vote",
            ),
            Shade(
                "faint", "gibbs", *faint, values=np.ones((2, 3)), opacity=0.4, colour_map="weight"
            ),
        )
    )
    for name, ((left, bottom), (right, top)) in boxes.items():
        assert picture.is_filled((left + 0.015, bottom + 0.015), "vermilion"), name
        assert picture.is_filled((right - 0.015, bottom + 0.015), "paper"), name
        assert picture.is_filled((left + 0.015, top - 0.015), "blue"), name
        assert picture.is_filled((right - 0.015, top - 0.015), "blue", opacity=0.5), name
        for outside in ((left - 0.015, top - 0.015), (left + 0.015, top + 0.015)):
            assert picture.is_filled(outside, "paper"), name
        edge = along((left + 0.015, bottom + 0.015), (left + 0.015, top - 0.015), 40)
        pure = [picture.is_filled(at, "blue") or picture.is_filled(at, "vermilion") for at in edge]
        assert (np.mean(pure) > 0.9) == (name == "blocky")
    # The cells are equally large in the picture, on any axes.
    assert picture.is_filled((0.16, 0.765), "blue")
    assert picture.is_filled((0.16, 0.735), "vermilion")
    assert picture.is_filled((0.19, 0.735), "paper")
    assert picture.is_filled((0.85, 0.8), "green", opacity=0.4)


def notes(paint, axes):
    picture = paint(
        plot_of(
            axes,
            Note("centred", "blue", *data(axes, (0.25, 0.85)), text="HHHH"),
            Note("right", "red", *data(axes, (0.65, 0.7)), text="HHHH", towards=(1, 0)),
            Note("below", "green", *data(axes, (0.3, 0.35)), text="HHHH", towards=(0, -1)),
            Note("upright", "plum", *data(axes, (0.7, 0.15)), text="TTTT"),
        )
    ).as_text()
    left, bottom, right, top = picture.box_of("blue")
    assert ((left + right) / 2, (bottom + top) / 2) == pytest.approx((0.25, 0.85), abs=CLOSE)
    left, bottom, right, top = picture.box_of("red")
    assert (left, (bottom + top) / 2) == pytest.approx((0.65, 0.7), abs=CLOSE)
    left, bottom, right, top = picture.box_of("green")
    assert (left + right) / 2 == pytest.approx(0.3, abs=CLOSE)
    assert 0.32 < top < 0.355
    _, up = picture.places_with("plum")
    assert up.mean() > (up.min() + up.max()) / 2, "a T has most of its ink at the top"


def curve_names(paint, axes):
    """Each name is the only ink of its colour that is off its level curve."""
    heights = {"blue": 0.75, "red": 0.33}
    marks = [
        Curve(colour, colour, *data(axes, (0.05, up), (0.6, up)), label="HHHH")
        for colour, up in heights.items()
    ]
    picture = paint(plot_of(axes, *marks)).as_text()
    for colour, height in heights.items():
        across, up = picture.places_with(colour)
        name = np.abs(up - height) > CLOSE
        assert name.sum() > 40
        assert np.abs(up[name] - height).max() < 0.1
        assert 0.05 < across[name].mean() < 0.6


def cursor_and_hidden_marks(paint, axes):
    corners = data(axes, (0.5, 0.3), (0.9, 0.7))
    hidden = [
        Curve("hidden", "blue", *corners),
        Dots("hidden", "blue", *corners, error=corners[1] / 4),
        Area("hidden", "blue", *corners),
        Region("hidden", "blue", *data(axes, (0.5, 0.3), (0.9, 0.7), (0.9, 0.3))),
        Shade("hidden", "positive", *corners, values=np.ones((2, 2)), colour_map="vote"),
        Note("hidden", "blue", *data(axes, (0.6, 0.9)), text="HHHH"),
    ]
    shown = Dots("shown", "red", *data(axes, (0.85, 0.9)))
    cursor = float(value_at(0.27, axes[0]))
    options = {"hidden": frozenset({"hidden"}), "cursor": cursor, "cursor_reach": 0.7}
    picture = paint(plot_of(axes, *hidden, shown, **options))
    assert_only_at(picture, (0.85, 0.9), "red")
    assert not len(picture.places_with("blue")[0])
    left, bottom, right, top = picture.box_of("grey", "ink")
    assert (left + right) / 2 == pytest.approx(0.27, abs=CLOSE / 2)
    assert right - left < 0.04, "it is no wider than its handle"
    assert (bottom, top) == pytest.approx((0, 0.7), abs=3 * CLOSE)


def stacking(paint, axes):
    """Each kind lies on those listed after it here. Within a kind, the later mark is on top."""
    box = (0.2, 0.55), (0.6, 0.55), (0.6, 0.85), (0.2, 0.85)
    picture = paint(
        plot_of(
            axes,
            Note("note", "red", *data(axes, (0.5, 0.7)), text="H"),
            Dots("dots", "lime", *data(axes, (0.4, 0.7), (0.5, 0.7)), size=3),
            Dots("later dots", "plum", *data(axes, (0.4, 0.7)), size=1.5),
            Curve("curve", "blue", *data(axes, (0.25, 0.7), (0.55, 0.7)), weight=4),
            Curve("later curve", "cyan", *data(axes, (0.33, 0.6), (0.33, 0.8)), weight=4),
            Region("region", "orange", *data(axes, *box)),
            Area("area", "sky", *data(axes, (0.7, 0.8), (0.8, 0.8))),
            Shade(
                "shade",
                "gibbs",
                *data(axes, (0.1, 0.5), (0.9, 0.9)),
                values=np.ones((2, 2)),
                colour_map="weight",
            ),
        )
    )
    on_top = {
        (0.15, 0.7): "green",
        (0.75, 0.7): "sky",
        (0.23, 0.7): "orange",
        (0.28, 0.7): "blue",
        (0.33, 0.7): "cyan",
        (0.4, 0.7): "plum",
        (0.5, 0.73): "lime",
    }
    for place, colour in on_top.items():
        assert picture.is_filled(place, colour), colour
    reddest = np.abs(picture.around((0.5, 0.7), 7) - picture.colour("red")).max(axis=-1).min()
    assert reddest < 50


def tick_marks(picture):
    """The places of the short lines under the x axis and to the left of the y axis."""

    def middles(pixels, start, end):
        marked = np.abs(pixels - picture.colour("paper")).max(axis=-1) > 50
        stretches = np.flatnonzero(np.diff(marked, prepend=False, append=False)).reshape(-1, 2)
        places = np.sort((stretches.mean(axis=1) - start) / (end - start))
        return places[places > -CLOSE]  # before these stands the other axis's first number

    return (
        middles(picture.rgb[int(picture.bottom) + 3], picture.left, picture.right),
        middles(picture.rgb[:, int(picture.left) - 3], picture.bottom, picture.top),
    )


def ticks(paint, axes):
    """The ticks stand at round values, which ties the rectangle to what a reader sees."""
    round_values = {
        (-2, 8): [-2, 0, 2, 4, 6, 8],
        (-1, 4): [-1, 0, 1, 2, 3, 4],
        (0.1, 100): [0.1, 1, 10, 100],
        (0.01, 10): [0.01, 0.1, 1, 10],
    }
    # With these ends the ticks are not their own mirror image.
    wider = [Axis(axis.label, axis.low, 1.15 * axis.high, log=axis.log) for axis in axes]
    found = tick_marks(paint(plot_of(wider)))
    for places, axis, shown in zip(found, axes, wider, strict=True):
        values = np.array(round_values[axis.low, axis.high])
        assert places == pytest.approx(share_of(values, shown), abs=CLOSE / 2)


CHECKS = [
    curves,
    dots,
    error_bars,
    areas_and_regions,
    shades,
    notes,
    curve_names,
    cursor_and_hidden_marks,
    stacking,
    ticks,
]

"""In an exported picture, the right colour lies at the place of its data."""

import numpy as np
import pytest

from app.plotting import export
from app.plotting.layout import Size
from app.plotting.marks import Dots, Mark
from app.plotting.page import side_by_side
from tests.app.plotting import painted_marks
from tests.app.plotting.exported import as_gif, as_png, as_svg, picture_of, rgb_of_png
from tests.app.plotting.painted_marks import AXES, CHECKS, assert_only_at, data, plot_of
from tests.app.topics.shown import Shown


@pytest.mark.parametrize("scale", AXES)
@pytest.mark.parametrize("check", CHECKS)
def test_a_png(check, scale):
    check(as_png, AXES[scale])


@pytest.mark.parametrize("check", CHECKS)
def test_an_svg(check, qapp):
    check(as_svg, AXES["linear"])


@pytest.mark.parametrize("check", [painted_marks.curves, painted_marks.shades])
def test_a_frame_of_a_gif(check):
    check(lambda plot: as_gif(plot)[0], AXES["log y"])


def test_each_frame_of_a_gif_shows_its_own_marks_alone():
    axes = AXES["log x"]
    places = (0.15, 0.7), (0.35, 0.9)
    frames = as_gif(*(plot_of(axes, Dots("dot", "blue", *data(axes, at))) for at in places))
    for picture, own, other in zip(frames, places, reversed(places), strict=True):
        assert_only_at(picture, own, "blue")
        assert not picture.has(other, "blue", reach=5)


def test_each_plot_of_a_page_has_its_own_marks():
    places = {"linear": (0.15, 0.7), "log y": (0.35, 0.9)}
    plots = [
        plot_of(AXES[scale], Dots("dot", "blue", *data(AXES[scale], place)))
        for scale, place in places.items()
    ]
    halves = np.hsplit(rgb_of_png(side_by_side(plots, Size(10, 4, 14, 100), "png")), 2)
    for half, plot, place in zip(halves, plots, places.values(), strict=True):
        assert_only_at(picture_of(half, plot), place, "blue")


def test_a_views_picture_has_the_points_of_its_csv():
    shown = Shown("line-points", {"data.count": 12})
    picture = picture_of(rgb_of_png(export.encode(shown.plot, "png")), shown.plot)
    for x, y, label in zip(shown["x"], shown["y"], shown["label"], strict=True):
        assert picture.is_filled(picture.place_of(x, y), "positive" if label > 0 else "negative")


def test_every_kind_of_mark_is_checked():
    assert all(kind.__name__ in vars(painted_marks) for kind in Mark.__subclasses__())

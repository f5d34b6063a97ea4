"""The motions of the disc, the ring, the globe and the map of lines, without a window."""

from itertools import pairwise

import numpy as np
import pytest

from app.model.lab import DEFAULT
from app.model.settings import by_name
from app.plotting.marks import Curve, Dots, Region, Shade, floats
from app.scenes.motion import Shown
from app.scenes.registry import VIEWS
from app.scenes.render import render
from app.topics.perceptron.disc import HANDLE_GAP
from app.topics.perceptron.small_perceptron import CIRCLE, GLOBE

STUDENT = floats(0.72, 0.18)
NEAR = {"abs": HANDLE_GAP + 0.09}  # a shaft ends inside its head, and that short of the handle


def motion(view, before, after):
    return VIEWS[view].motion(*(Shown(lab, render(view, lab)) for lab in (before, after)))


def with_example(*place, perceptron=CIRCLE):
    return DEFAULT.edit(perceptron.add_example(DEFAULT, floats(*place)))


def of_kind(marks, kind, name):
    return [mark for mark in marks if isinstance(mark, kind) and mark.name == name]


def ends_of_step(marks):
    shaft = of_kind(marks, Curve, "step")[-1]
    return np.column_stack([shaft.x, shaft.y])


def student(marks):
    handle = of_kind(marks, Dots, "student")[0]
    return np.append(handle.x, handle.y)


@pytest.mark.parametrize(("x", "label"), [((0.5, -0.6), -1), ((-0.6, 0.5), 1)])
def test_x_is_drawn_then_slides_to_the_tip_of_w_and_only_then_the_student_turns(x, label):
    marks_at = motion("teacher", DEFAULT, with_example(*x))
    step = label * np.array(x)
    assert ends_of_step(marks_at(0)) == pytest.approx(0)
    assert ends_of_step(marks_at(0.23)) == pytest.approx(np.array([(0, 0), x]), **NEAR)
    assert ends_of_step(marks_at(0.68)) == pytest.approx(
        np.array([STUDENT, STUDENT + step]), **NEAR
    )
    assert student(marks_at(0.68)) == pytest.approx(STUDENT)
    assert student(marks_at(1)) == pytest.approx(STUDENT + step)


def test_the_motion_ends_on_the_plot_where_the_student_outgrows_the_picture():
    before = DEFAULT.edit(by_name({"circle.seen": 0, "circle.student": [[0, 1, 0]]}))
    after = before.edit(CIRCLE.add_example(before, floats(-0.05, 0.95)))
    plot = render("teacher", after)
    assert "of its size" in plot.subtitle
    for moved, still in zip(motion("teacher", before, after)(1), plot.marks, strict=True):
        assert np.append(moved.x, moved.y) == pytest.approx(
            np.append(still.x, still.y), nan_ok=True
        )


def test_nothing_moves_on_a_right_guess_a_step_back_or_a_jump():
    mistaken = with_example(0.5, -0.6)
    assert motion("teacher", DEFAULT, with_example(0.6, 0.6)) is None
    assert motion("teacher", mistaken, DEFAULT) is None
    assert motion("students", mistaken, DEFAULT) is None
    assert motion("students", DEFAULT, DEFAULT.edit(CIRCLE.seen.to(6))) is None
    assert motion("globe", DEFAULT, DEFAULT.edit(GLOBE.seen.to(7))) is None


def angle_covered(marks, colour):
    parts = [part for part in of_kind(marks, Region, "ring") if part.colour == colour]
    return sum(np.ptp(np.arctan2(part.y, part.x)) for part in parts if part.opacity > 0.99)


def test_the_amber_on_the_ring_is_what_the_version_space_loses():
    marks_at = motion("students", DEFAULT, with_example(0.5, -0.6))
    lost = angle_covered(marks_at(0), "gibbs") - angle_covered(marks_at(1), "gibbs")
    assert angle_covered(marks_at(0.55), "orange") == pytest.approx(lost) and lost > 0.3
    assert angle_covered(marks_at(0), "orange") == angle_covered(marks_at(1), "orange") == 0


def test_the_globe_goes_from_the_old_version_space_to_the_new():
    after = with_example(0.1, -0.6, 0.2, perceptron=GLOBE)
    marks_at = motion("globe", DEFAULT, after)

    def green(marks):
        return of_kind(marks, Shade, "shading")[0].values > 0.75

    assert np.array_equal(green(marks_at(0)), green(render("globe", DEFAULT).marks))
    assert np.array_equal(green(marks_at(1)), green(render("globe", after).marks))
    assert green(marks_at(1)).sum() < 0.9 * green(marks_at(0)).sum()


def test_the_flat_map_of_lines_is_cut_only_while_its_frame_stays():
    def seeing(count, *, zoom):
        return DEFAULT.edit(by_name({"prior": "uniform", "line.seen": count, "line.zoom": zoom}))

    labs = seeing(1, zoom=False), seeing(2, zoom=False)
    marks_at = motion("line-plane", *labs)
    for time, lab in enumerate(labs):
        assert marks_at(time)[0].values == pytest.approx(render("line-plane", lab).marks[0].values)
    assert motion("line-plane", *labs[::-1]) is None
    zoomed = [seeing(count, zoom=True) for count in range(1, 12)]
    frames = [(plot.x, plot.y) for plot in (render("line-plane", lab) for lab in zoomed)]
    stays = [before == after for before, after in pairwise(frames)]
    assert [motion("line-plane", *pair) is not None for pair in pairwise(zoomed)] == stays
    assert any(stays) and not all(stays)

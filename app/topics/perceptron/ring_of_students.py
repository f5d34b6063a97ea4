"""Version space with two weights: the students form a ring, which each example cuts."""

from dataclasses import replace

import numpy as np

from app.model.lab import Lab
from app.model.settings import NO_CHANGES, Changes
from app.plotting.marks import Colour, Curve, Dash, Dots, Mark, Region, floats
from app.plotting.plot import Plot, Value
from app.plotting.shapes import ORIGIN, arc, arrow, beside
from app.scenes.learners import BAYES, GIBBS
from app.scenes.motion import Frames, Shown, partly_drawn, progress
from app.scenes.tool import Hover, Pointer, Tool
from app.scenes.view import View
from app.topics.perceptron.disc import AXIS, boundaries
from app.topics.perceptron.small_perceptron import CIRCLE
from app.topics.perceptron.small_posterior import CircleNeeds, SmallPosterior
from app.words import percent
from numerics.arrays import Floats
from numerics.line.lines import unit
from numerics.perceptron.small import Arcs, direction, is_mistake

RING_INNER_RADIUS = 0.9
ARROW_LENGTH = 0.88


def _ring_part(colour: Colour, start: float, end: float, *, opacity: float) -> Region:
    outer = arc(start, end)
    inner = arc(end, start, RING_INNER_RADIUS)
    x, y = np.hstack([outer, inner])
    return Region("ring", colour, x, y, opacity=opacity, guide=True)


def _densities(arcs: Arcs) -> Floats:
    """The last posterior's probability per unit of angle, on each arc."""
    return arcs.probabilities[-1] / np.diff(arcs.edges)


def _ring(arcs: Arcs) -> list[Mark]:
    """The more probable a student, the deeper its green. Neighbours of one shade are joined."""
    densities = _densities(arcs)
    shades = (densities / densities.max()).round(2)
    starts = np.flatnonzero(np.diff(shades, prepend=-1))
    ends = arcs.edges[np.append(starts[1:], len(shades))]
    return [
        _ring_part("grey", 0, 2 * np.pi, opacity=0.22),
        *(
            _ring_part("gibbs", start, end, opacity=shade)
            for start, end, shade in zip(arcs.edges[starts], ends, shades[starts], strict=True)
            if shade
        ),
    ]


def _ring_name(arcs: Arcs, name: str) -> list[Mark]:
    """Words above or below the ring, where they have room, and a line to the most probable arc."""
    likeliest = np.argmax(_densities(arcs))
    angle = float(arcs.edges[likeliest : likeliest + 2].mean())
    x, y = 1.02 * direction(angle)
    level = np.copysign(1.02, y)
    return [
        Curve("ring", "gibbs", floats(x, x), floats(y, level), weight=0.3, guide=True),
        beside("ring", "gibbs", floats(x, level), np.copysign(np.pi / 2, y), name, gap=0),
    ]


def _cuts(inputs: Floats) -> list[Curve]:
    """The lines along which the earlier examples cut the ring, and a bold one for the last."""
    earlier = boundaries(inputs[:-1], radius=1.05)
    last = boundaries(inputs[-1:], radius=1.1)
    return [
        Curve("cuts", "grey", *earlier, weight=0.3, opacity=0.6, label="Examples", guide=True),
        Curve("cuts", "grey", *last, weight=0.65, label="Examples", guide=True),
    ]


def _arrow(
    name: str, colour: Colour, vector: Floats, *, label: str, dash: Dash, weight: float = 1
) -> list[Mark]:
    marks = arrow(name, colour, ORIGIN, ARROW_LENGTH * unit(vector), weight=weight, dash=dash)
    return [replace(mark, label=label) for mark in marks]


def _arrows(run: SmallPosterior[Arcs]) -> list[Mark]:
    marks: list[Mark] = []
    for student in run.students:
        marks += _arrow("gibbs", GIBBS.colour, student, label="Gibbs", dash=GIBBS.dash, weight=0.6)
    mean = run.posterior.mean()
    if np.hypot(*mean) > 1e-6:
        marks += _arrow("mean", BAYES.colour, mean, label="Their mean", dash=BAYES.dash, weight=1.2)
    teacher = unit(np.array(run.lab[CIRCLE.teacher]))
    x, y = (1 + RING_INNER_RADIUS) / 2 * teacher
    star = Dots("teacher", "teacher", floats(x), floats(y), shape="star", size=2, label="Teacher")
    return [*marks, *_arrow("teacher", "teacher", teacher, label="", dash="solid"), star]


def _caption(noise: float) -> str:
    if noise == 0:
        return (
            "Each place on the ring is a student, and each example rules out one side of its "
            "line, so only the green arc still fits."
        )
    if noise == 0.5:
        return "At λ = ½ the labels say nothing, so every student stays equally probable."
    return (
        "Each place on the ring is a student, and with noise an example only makes one side of "
        "its line less probable, and so a fainter green."
    )


def _share_that_fits(arcs: Arcs) -> float:
    """Without noise: the version space, as a share of the ring."""
    left = arcs.probabilities[-1] > 1e-100
    return float(np.average(left, weights=np.diff(arcs.edges)))


def draw(lab: Lab, given: CircleNeeds) -> Plot:
    run = given.run
    noise = run.lab.noise
    inputs, _ = CIRCLE.examples(run.lab)
    marks = [*_ring(run.posterior), *_cuts(inputs), *_arrows(run)]
    values = []
    if noise == 0:
        marks += _ring_name(run.posterior, "version space")
        values.append(Value("Students that fit", percent(_share_that_fits(run.posterior))))
    elif noise < 0.5 and len(inputs):
        marks += _ring_name(run.posterior, "most probable")
    return Plot(
        "How probable each student is" if noise else "Every student that still fits",
        AXIS,
        AXIS,
        tuple(marks),
        caption=_caption(noise),
        square=True,
        bare=True,
        hint="Click to add an example.",
        coloured_words={"fainter green" if noise else "green arc": "gibbs"},
        values=tuple(values),
    )


def _parts_on_the_wrong_side(lab: Lab) -> list[Region]:
    """The students that get the last example wrong, in an amber as deep as their green was."""
    inputs, labels = CIRCLE.examples(lab)
    arcs = Arcs.after(inputs, labels, lab.noise)
    densities = arcs.probabilities[-2] / np.diff(arcs.edges)
    middles = direction((arcs.edges[1:] + arcs.edges[:-1]) / 2)
    shades = densities / densities.max() * is_mistake(middles, inputs[-1], labels[-1])
    return [
        _ring_part("orange", arcs.edges[index], arcs.edges[index + 1], opacity=shades[index])
        for index in np.flatnonzero(shades > 0.05)
    ]


def cutting(before: Shown, after: Shown) -> Frames | None:
    """A new example's line is drawn across the ring. What it cuts off turns amber, and fades."""
    if not CIRCLE.gains_one_example(before.lab, after.lab):
        return None
    earlier_cuts, last_cut = _cuts(CIRCLE.examples(after.lab)[0])
    uncut = [mark for mark in before.plot.marks if mark.name != "cuts"]
    cut_off = _parts_on_the_wrong_side(after.lab)

    def marks_at(time: float) -> list[Mark]:
        depth = progress(time, 0.35, 0.5) - progress(time, 0.65, 1)
        amber = [replace(part, opacity=depth * part.opacity) for part in cut_off]
        if time < 0.6:
            return [earlier_cuts, partly_drawn(last_cut, progress(time, 0, 0.35)), *uncut, *amber]
        return [*after.plot.marks, *amber]

    return marks_at


class CutRing(Tool):
    """A click adds an example whose line passes through the pointer."""

    def hover(self, pointer: Pointer) -> Hover:
        return Hover(cursor="cross")

    def click(self, pointer: Pointer) -> Changes:
        if not 0.02 < np.hypot(pointer.x, pointer.y) < 1.1:
            return NO_CHANGES
        return CIRCLE.add_example(pointer.lab, 0.7 * unit(floats(-pointer.y, pointer.x)))

    def stops(self, pointer: Pointer) -> list[tuple[float, float]]:
        """Two places where a cut takes off a third of the probability."""
        arcs = Arcs.after(*CIRCLE.examples(pointer.lab), pointer.lab.noise)
        return [(x, y) for x, y in RING_INNER_RADIUS * arcs.draw(floats(1 / 3, 2 / 3))]


VIEW = View(
    "students", draw, CircleNeeds, label="Every student that fits", tool=CutRing(), motion=cutting
)

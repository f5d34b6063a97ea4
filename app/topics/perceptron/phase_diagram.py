"""Where finding a teacher with ±1 weights is impossible, hard and easy, in α and λ."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import Changes
from app.plotting.marks import Colour, Curve, Mark, Note, Region, floats
from app.plotting.plot import Axis, Plot
from app.plotting.shapes import handle
from app.running.experiment import Experiment, Result, Stream
from app.scenes.needs import Needs, required
from app.scenes.tool import Hover, Pointer, Tool
from app.scenes.view import View
from app.topics.perceptron.message_passing_run import Hard
from app.words import rounded
from numerics.arrays import Floats
from numerics.perceptron.cube import jump_and_end

Phase = Literal["impossible", "hard", "easy"]

# In the order in which the phases follow each other as α grows.
PHASE_COLOURS: dict[Phase, Colour] = {"impossible": "grey", "hard": "orange", "easy": "sky"}
_ALPHA_AXIS = Axis("Examples per weight α", 0, 6)
_NOISE_AXIS = Axis("Label noise λ", -0.01, 0.2)


def phase_region(phase: Phase, left: Floats, right: Floats, y: Floats) -> Region:
    """What lies between two edges, each with an x for every y."""
    outline = np.append(left, right[::-1]), np.append(y, y[::-1])
    return Region(phase, PHASE_COLOURS[phase], *outline, opacity=0.2, guide=True)


def phase_label(phase: Phase, x: float, y: float) -> Note:
    return Note(phase, "ink", floats(x), floats(y), phase, guide=True)


def _borders(lab: Lab) -> Stream[Result]:
    noises = np.linspace(0, _NOISE_AXIS.high, 17)
    jump, end = np.array([jump_and_end(noise) for noise in noises.tolist()]).T
    yield Result(lab, {"noise": noises, "jump": jump, "end": end})


BORDERS = Experiment("phase-borders", (), _borders)


class DiagramNeeds(Needs):
    borders = required(BORDERS.of)


def _place(lab: Lab) -> str:
    return f"α = {lab[Hard.alpha]:.4g} and λ = {rounded(lab.noise)}"


def draw(lab: Lab, given: DiagramNeeds) -> Plot:
    borders = given.borders
    noise = borders["noise"]
    jump = borders["jump"]
    end = borders["end"]
    alpha = lab[Hard.alpha]
    marks: list[Mark] = [
        phase_region("impossible", np.zeros_like(noise), jump, noise),
        phase_region("hard", jump, end, noise),
        phase_region("easy", end, np.maximum(end, _ALPHA_AXIS.high), noise),
        *(Curve("border", "guide", edge, noise, weight=0.5) for edge in (jump, end)),
        phase_label("impossible", 1.3, 0.15),
        phase_label("hard", (jump[13] + end[13]) / 2, noise[13]),
        phase_label("easy", 4.5, 0.06),
        *handle("chosen", "ink", alpha, lab.noise),
    ]
    outside = alpha > _ALPHA_AXIS.high or lab.noise > _NOISE_AXIS.high
    return Plot(
        "Finding the teacher",
        _ALPHA_AXIS,
        _NOISE_AXIS,
        tuple(marks),
        caption=(
            "“Hard” is a conjecture: the examples single out the teacher, but no fast algorithm is "
            "known to find it."
        ),
        columns=borders.columns,
        hint="Drag the handle to set α and λ.",
        coloured_words={"Hard": PHASE_COLOURS["hard"]},
        subtitle=f"{_place(lab)} lie outside the diagram" if outside else "Theory for N → ∞",
    )


class SetAlphaAndNoise(Tool):
    """A click or a drag moves the handle to the pointer, but never out of the diagram."""

    def hover(self, pointer: Pointer) -> Hover:
        on_handle = pointer.nearest(pointer.lab[Hard.alpha], pointer.lab.noise) is not None
        return Hover(_place(pointer.lab) if on_handle else "", cursor="grab")

    def click(self, pointer: Pointer) -> Changes:
        alpha = min(max(pointer.x, 0.0), _ALPHA_AXIS.high)
        noise = min(max(pointer.y, 0.0), _NOISE_AXIS.high)
        return Hard.alpha.to(round(alpha, 2)) | Shared.noise.to(round(noise, 3))

    def drag(self, start: Pointer, now: Pointer) -> Changes:
        return self.click(now)

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        return [(pointer.lab[Hard.alpha], pointer.lab.noise)]


DIAGRAM = View(
    "hard-phases", draw, DiagramNeeds, label="Finding the teacher", tool=SetAlphaAndNoise()
)

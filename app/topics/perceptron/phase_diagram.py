"""Where finding a teacher with ±1 weights is impossible, hard and easy, in α and λ."""

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import Changes
from app.plotting.marks import Curve, Dots, Mark, Note, Region, floats
from app.plotting.plot import Axis, Plot
from app.running.experiment import Experiment, Result, Stream
from app.scenes.scene import Touch
from app.scenes.view import View
from app.topics.perceptron.message_passing_run import Hard
from app.words import rounded
from numerics.arrays import Floats
from numerics.perceptron.cube import jump_and_end

COLOURS = {"impossible": "grey", "hard": "orange", "easy": "sky"}
_ALPHA_AXIS = Axis("Examples per weight α", 0, 6)
_NOISE_AXIS = Axis("Label noise λ", -0.01, 0.2)


def region(name: str, left: Floats, right: Floats, y: Floats) -> Region:
    """What lies between two edges, each with an x for every y."""
    outline = np.append(left, right[::-1]), np.append(y, y[::-1])
    return Region(name, COLOURS[name], *outline, opacity=0.2, guide=True)


def name_at(name: str, x: float, y: float) -> Note:
    return Note(name, "ink", floats(x), floats(y), name, guide=True)


def _borders(lab: Lab) -> Stream[Result]:
    noises = np.linspace(0, _NOISE_AXIS.high, 17)
    jump, end = np.array([jump_and_end(noise) for noise in noises.tolist()]).T
    yield Result(lab, {"noise": noises, "jump": jump, "end": end})


BORDERS = Experiment("phase-borders", (), _borders)


def draw(lab: Lab, borders: Result) -> Plot:
    noise, jump, end = borders["noise"], borders["jump"], borders["end"]
    alpha, edges = lab[Hard.alpha], (0 * noise, jump, end, np.maximum(end, _ALPHA_AXIS.high))
    marks: list[Mark] = [
        *(region(name, edges[n], edges[n + 1], noise) for n, name in enumerate(COLOURS)),
        *(Curve("border", "guide", edge, noise, weight=0.5) for edge in (jump, end)),
        name_at("impossible", 1.3, 0.15),
        name_at("hard", (jump[13] + end[13]) / 2, noise[13]),
        name_at("easy", 4.5, 0.06),
        Dots("chosen", "ink", floats(alpha), floats(lab.noise), size=1.6),
    ]
    outside = alpha > _ALPHA_AXIS.high or lab.noise > _NOISE_AXIS.high
    place = f"α = {alpha:.4g} and λ = {rounded(lab.noise)} lie outside the diagram"
    return Plot(
        "Finding the teacher",
        _ALPHA_AXIS,
        _NOISE_AXIS,
        tuple(marks),
        caption="“Hard” is a conjecture: the examples single out the teacher, but no fast algorithm is "
        "known to find it.",
        columns=borders.columns,
        hint="Click or drag in the diagram to set α and λ.",
        readout=(place,) if outside else (),
    )


def _place(x: float, y: float) -> Changes:
    return Hard.alpha.to(round(min(max(x, 0.0), _ALPHA_AXIS.high), 2)) | Shared.noise.to(
        round(min(max(y, 0.0), _NOISE_AXIS.high), 3)
    )


DIAGRAM = View(
    "hard-phases",
    draw,
    lambda lab: {"borders": BORDERS.of(lab)},
    touch=Touch(lambda _, x, y: _place(x, y), lambda *_: _place),
)

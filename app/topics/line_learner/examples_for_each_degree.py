"""The plot Examples for each degree: what each family needs to reach the wanted level of p."""

import numpy as np

from app.data.point_limit import check_point_count, has_too_many_points
from app.limits import MAX_DEGREE
from app.model.lab import DEFAULT, Lab, Shared
from app.model.settings import Fields
from app.plotting.marks import Dots, Mark, Note, crossed_out, floats
from app.plotting.plot import Axis, Plot
from app.running.experiment import Experiment, Request, Result, Stream
from app.scenes.needs import Needs, optional
from app.scenes.run_columns import listed
from app.scenes.scene import Command
from app.scenes.standard_tools import MoveCursor
from app.scenes.view import View
from app.topics.line_learner.predicted_learning import Curves, own_curve
from app.topics.line_learner.prior import LinePrior
from app.topics.line_learner.sampled_curves import with_sample_offer
from app.topics.line_learner.settings import HELD_BY, LineLearner
from app.topics.line_learner.wanted_level import LEVEL_COLOUR, ask_for_whole_curve, needed
from app.words import rounded
from numerics.line.prediction import ceiling
from numerics.steps import Steps

_CURVE_READS: Fields = (LineLearner.beta, Shared.points, LinePrior.prior, Shared.noise, Shared.seed)
_COLUMNS = "degree", "examples", "examples_se", "p_highest", "trusted"
_LEAST_TOP = 10.0


class ExamplesNeeded(Result):
    @property
    def notices(self) -> list[str]:
        doubtful = self["degree"][self["trusted"] == 0]
        if not len(doubtful):
            return []
        return [f"The sampler leaves the answer in doubt at {listed('degree', doubtful)}."]


def _whole_curve(lab: Lab, degree: int) -> Steps[Curves]:
    """The very curve that Theory against training reads its answer from."""
    copied = (field.to(lab[field]) for field in _CURVE_READS)
    request = ask_for_whole_curve(DEFAULT.put(*copied, LineLearner.degree.to(degree)))
    results = []
    for result in request.experiment.compute(request.inputs):
        if result:
            results.append(result)
        yield
    return results[-1]


def compute(lab: Lab) -> Stream[ExamplesNeeded]:
    check_point_count(lab)
    rows = []
    for degree in range(1, MAX_DEGREE + 1):
        curves = yield from _whole_curve(lab, degree)
        examples, error, trusted = needed(curves, lab[LineLearner.wanted])
        rows.append((degree, examples, error, own_curve(curves)[-1], int(trusted)))
        columns = map(np.array, zip(*rows, strict=True))
        yield ExamplesNeeded(lab, dict(zip(_COLUMNS, columns, strict=True)))


LINE_NEEDED = Experiment("line-needed", (LineLearner.wanted, *_CURVE_READS), compute)


def _ask(lab: Lab) -> Request[ExamplesNeeded] | None:
    return None if has_too_many_points(lab) else LINE_NEEDED.of(lab)


class NeededNeeds(Needs):
    result = optional(_ask)


def _top(result: ExamplesNeeded | None) -> float:
    """The height of the plot. It leaves room above every error bar for the word "never"."""
    if result is None:
        return _LEAST_TOP
    heights = result["examples"] + np.nan_to_num(result["examples_se"], posinf=0)
    return max(_LEAST_TOP, 1.3 * float(heights[np.isfinite(heights)].max(initial=0)))


def _marks(result: ExamplesNeeded) -> list[Mark]:
    degrees = result["degree"].astype(float)
    doubtful = result["trusted"] == 0
    reached = np.isfinite(result["examples"])
    examples = result["examples"][reached]
    error = result["examples_se"][reached]
    dots = Dots("needed", "chosen", degrees[reached], examples, error=error, size=1.3)
    marks = crossed_out(dots, doubtful[reached])
    above_ceiling = result.lab[LineLearner.wanted] >= ceiling(result.lab[LineLearner.beta])
    height = floats(0.95 * _top(result))
    for degree in degrees[~reached]:
        # A sampler can miss the family's best border.
        text = "never" if degree == 1 or above_ceiling else "never?"
        marks.append(Note("never", LEVEL_COLOUR, floats(degree), height, text, towards=(0, -1)))
    return marks


def draw(lab: Lab, given: NeededNeeds) -> Plot:
    result = given.result
    level = (result.lab if result else lab)[LineLearner.wanted]
    plot = Plot(
        "Examples for each degree",
        Axis("Degree", 0.5, MAX_DEGREE + 0.5, whole=True),
        Axis(f"Examples for p = {rounded(level)}", 0, _top(result), grows=True),
        tuple(_marks(result)) if result else (),
        caption="A family never reaches the level if even its best border makes too many mistakes.",
        columns=result.columns if result else None,
        cursor=lab[LineLearner.degree],
        cursor_reach=0.88,
        notice=" ".join(result.notices) if result else "",
        subtitle="predicted, without training",
    )
    return with_sample_offer(plot, lab, consequence="No degrees are compared.")


NEEDED_VIEW = View(
    "line-needed",
    draw,
    NeededNeeds,
    label="Examples for each degree",
    tool=MoveCursor(LineLearner.degree),
    held_by=HELD_BY,
)
NEEDED_COMMAND = Command(
    LINE_NEEDED, "the examples that each degree needs to reach a wanted p", NEEDED_VIEW
)

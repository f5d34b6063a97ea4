"""Learners, each declared once. A learner has one name, colour, dash and shape in every view.

Two learners that can share a plot differ in all of these.
"""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from itertools import cycle
from typing import NamedTuple

from app.model.lab import Weights
from app.plotting.marks import Colour, Dash, Shape
from numerics.arrays import Floats
from numerics.learners.examples import Fit
from numerics.perceptron.batch_theory import Errors


@dataclass(frozen=True)
class Learner:
    key: str  # in columns, such as delta_hebb, and in lists of hidden curves
    label: str
    colour: Colour
    short: str = ""  # for a caption, where the label is too long
    _: KW_ONLY
    dash: Dash = "solid"
    shape: Shape = "circle"

    def __str__(self) -> str:
        return self.label


class Beliefs(NamedTuple):
    """What a rule is told, besides its examples."""

    noise: float
    weights: Weights
    penalty: float
    draft: bool = False  # its theory may then be coarser


@dataclass(frozen=True)
class Rule(Learner):
    """A learner that fits one plane to the examples, and needs no sampler."""

    _: KW_ONLY
    fit: Callable[[Beliefs], Fit]
    theory: Callable[[Floats, Beliefs], Errors | None] = lambda *_: None  # at these α, for N → ∞
    penalised: bool = False  # whether the penalty matters to it
    iterative: bool = False  # whether its fit can fail to converge
    no_answer: str = ""  # why its fit may give none
    needs_independent_inputs: bool = False


# Every topic's rules, by key. The registry fills this in.
RULES: dict[str, Rule] = {}

GIBBS = Learner("gibbs", "Gibbs", "gibbs", dash="broken")
BAYES = Learner("bayes", "Bayes", "bayes", shape="diamond")
PERCEPTRON = Learner("perceptron", "Perceptron rule", "rule", dash="long", shape="right")
POCKET = Learner("pocket", "Pocket", "sky", dash="chained", shape="square")
AMP = Learner("amp", "Message passing", "vermilion", dash="paired", shape="star")
LOGISTIC = Learner("logistic", "Logistic regression", "olive", dash="short", shape="wedge")

# There are more colours than dashes or shapes, so those repeat from the eighth committee on.
_COMMITTEE_LOOKS: dict[Colour, tuple[Dash, Shape]] = {
    "blue": ("short", "triangle"),
    "orange": ("chained", "square"),
    "sky": ("beaded", "wedge"),
    "vermilion": ("stitched", "plus"),
    "olive": ("paired", "star"),
    "ink": ("dot-pairs", "left"),
    "cyan": ("long", "right"),
    "plum": ("short", "square"),
    "lime": ("chained", "wedge"),
    "red": ("beaded", "triangle"),
    "brown": ("stitched", "star"),
    "indigo": ("paired", "plus"),
}
_USUAL_COMMITTEES: dict[int, Colour] = {3: "blue", 5: "vermilion", 7: "orange", 21: "sky"}


def committees(sizes: Iterable[int]) -> dict[int, Learner]:
    """The usual sizes keep their looks. Others take those that are left."""
    colours = {size: _USUAL_COMMITTEES.get(size) for size in sizes}
    spare = cycle([colour for colour in _COMMITTEE_LOOKS if colour not in colours.values()])
    found = {}
    for n, usual in colours.items():
        colour = usual or next(spare)
        dash, shape = _COMMITTEE_LOOKS[colour]
        found[n] = Learner(f"n{n}", f"Committee of {n}", colour, f"n = {n}", dash=dash, shape=shape)
    return found


def voters(sizes: Iterable[int]) -> list[Learner]:
    """The learners that draw on the posterior, from the worst to the best."""
    return [GIBBS, *committees(sizes).values(), BAYES]

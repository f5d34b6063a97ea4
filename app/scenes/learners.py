"""Learners, each declared once. A learner has the same name and colour in every view."""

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

GIBBS = Learner("gibbs", "Gibbs", "gibbs")
BAYES = Learner("bayes", "Bayes", "bayes")
PERCEPTRON = Learner("perceptron", "Perceptron rule", "rule")
POCKET = Learner("pocket", "Pocket", "sky")
AMP = Learner("amp", "Message passing", "vermilion")
LOGISTIC = Learner("logistic", "Logistic regression", "olive")

# No two share a colour. Gibbs and Bayes have round markers, and held curves have other dashes and
# hollow markers.
_COMMITTEE_LOOKS: dict[Colour, tuple[Dash, Shape]] = {
    "olive": ("solid", "star"),
    "vermilion": ("solid", "diamond"),
    "sky": ("solid", "wedge"),
    "orange": ("solid", "square"),
    "blue": ("solid", "triangle"),
    "plum": ("stitched", "square"),
    "lime": ("stitched", "diamond"),
    "ink": ("stitched", "wedge"),
    "red": ("stitched", "triangle"),
    "cyan": ("stitched", "star"),
    "brown": ("stitched", "triangle"),
    "indigo": ("stitched", "diamond"),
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

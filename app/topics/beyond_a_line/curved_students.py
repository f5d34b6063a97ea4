"""Gibbs students of one degree, after the points seen so far, and their vote over the square."""

from collections import deque
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.data.point_limit import check_point_count
from app.data.seen_points import SeenPoints
from app.model.kinds import Choices
from app.model.lab import Lab, Shared
from app.model.settings import Field, Section, Setting
from app.model.streams import stream
from app.running.experiment import Columns, Experiment, Result, Stream
from app.topics.beyond_a_line.settings import Curved, beta_of
from app.topics.beyond_a_line.square import grid_size
from app.topics.line_learner import seen_and_unseen
from numerics.arrays import Floats, Integers
from numerics.curved.family import PRODUCT, U_SQUARED, V_SQUARED, Family, Powers
from numerics.curved.sampler import DRAFT, FULL, QUICK, Posterior, follow_drag, sample_posterior
from numerics.curved.vote import vote
from numerics.curved.vote_map import VoteMap, field_maps, is_tied_everywhere, vote_map
from numerics.learners.examples import Examples
from numerics.line.mistakes import is_mistake
from numerics.steps import Steps

NewInput = Literal["u2", "uv", "v2"]
NEW_INPUTS: dict[NewInput, Powers] = {"u2": U_SQUARED, "uv": PRODUCT, "v2": V_SQUARED}

CURVES_DRAWN = 10
MOST_POINTS_WITHOUT_PREVIEW = 150


# fmt: off
class DegreeTwo(Section, prefix="curved"):
    inputs = Setting[tuple[NewInput, ...]](
        tuple(NEW_INPUTS),
        Choices({"u2": "The square u²", "uv": "The product uv", "v2": "The square v²"}),
        "New inputs",
        "What degree 2 adds to a line's inputs. u and v are x and y, measured from the centre.",
        applies=lambda lab: lab[Curved.degree] == 2)
# fmt: on


class Answers(NamedTuple):
    """What one student, or the vote, says."""

    positive: Floats  # from 0 to 1 over the square, indexed [y, x]
    field: Floats  # on the same grid; it is 0 on the border
    mistakes: Integers  # the indices of the seen points that it gets wrong


@dataclass(frozen=True, eq=False)
class Students(Result):
    family: Family
    weights: Floats  # one student to a row
    fields: Floats  # of the few whose curves are drawn, indexed [student, y, x]
    best: Answers  # of the student with the fewest mistakes
    vote: Answers | None  # None where it is tied everywhere


class _Sampled(NamedTuple):
    family: Family
    beta: float
    examples: Examples
    posterior: Posterior


# The students last sampled. Only a draft starts from them, so a result at rest has no history.
_LATEST: deque[_Sampled] = deque(maxlen=1)


def family_of(lab: Lab) -> Family:
    if lab[Curved.degree] != 2:
        return Family(lab[Curved.degree])
    ticked = lab[DegreeTwo.inputs]
    return Family(2, tuple(powers for name, powers in NEW_INPUTS.items() if name not in ticked))


def _differ_in_one_point(before: Examples, now: Examples) -> bool:
    """Whether at most one point has moved or changed its label."""
    if len(before.labels) != len(now.labels):
        return False
    changed = np.any(before.inputs != now.inputs, axis=1) | (before.labels != now.labels)
    return bool(changed.sum() <= 1)


def _draft(
    family: Family, beta: float, examples: Examples, rng: np.random.Generator
) -> Steps[Posterior]:
    """The last students follow a dragged point. After any other change, a few start afresh."""
    for last in list(_LATEST):
        same_model = last.family == family and last.beta == beta
        if same_model and _differ_in_one_point(last.examples, examples):
            kept = slice(DRAFT.particles)
            fewer = Posterior(last.posterior.students[kept], last.posterior.errors[kept], np.nan)
            return follow_drag(fewer, examples, beta, rng)
    return sample_posterior(examples, beta, rng, effort=DRAFT)


def _pictured(lab: Lab, sampled: _Sampled, seen: Integers) -> Steps[Students]:
    family, _, examples, posterior = sampled
    weights = posterior.students
    size = grid_size(lab)

    def mistakes(fields: Floats) -> Integers:
        wrong: NDArray[np.bool_] = is_mistake(fields, examples.labels)
        return seen[wrong]

    best = weights[np.argmin(posterior.errors)]
    (field,) = field_maps(best, family, size)
    alone = Answers(0.5 + 0.5 * np.tanh(size * field), field, mistakes(examples.inputs @ best))
    votes: VoteMap = yield from vote_map(weights, family, size)
    together = Answers(*votes, mistakes(vote(weights, examples.inputs) - 0.5))
    is_tied = is_tied_everywhere(votes, len(weights))
    fields = field_maps(weights[:CURVES_DRAWN], family, size)
    wrong = len(alone.mistakes)
    columns: Columns = {
        "weights": np.array([family.size]),
        "mistakes": np.array([wrong]),
        "weights_if_fits": np.array([np.nan if wrong else family.size]),
    }
    return Students(lab, columns, family, weights, fields, alone, None if is_tied else together)


def compute(lab: Lab) -> Stream[Students]:
    check_point_count(lab)
    family = family_of(lab)
    beta = beta_of(lab)
    seen = seen_and_unseen(lab)[0]
    examples = family.examples(*lab.points.labelled(lab.noise, seen))
    rng = stream(lab.seed, "curved-students")
    if lab.draft:
        stages = [_draft(family, beta, examples, rng)]
    else:
        efforts = (QUICK, FULL) if len(seen) > MOST_POINTS_WITHOUT_PREVIEW else (FULL,)
        stages = [sample_posterior(examples, beta, rng, effort=effort) for effort in efforts]
    for stage in stages:
        sampled = _Sampled(family, beta, examples, (yield from stage))
        _LATEST.append(sampled)
        students = yield from _pictured(lab, sampled, seen)
        yield students


def _unused(lab: Lab) -> dict[Field[Any], str]:
    return {} if lab[Curved.degree] == 2 else {DegreeTwo.inputs: ""}


STUDENTS = Experiment(
    "curved-students",
    (
        Curved.degree,
        DegreeTwo.inputs,
        Curved.beta,
        SeenPoints.seen,
        Shared.points,
        Shared.noise,
        Shared.seed,
        Shared.draft,
    ),
    compute,
    _unused,
)

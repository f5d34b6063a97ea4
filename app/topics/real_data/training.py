"""Students trained on one split of the table. Every picture of this tab shows the same ones."""

from dataclasses import dataclass, replace

import numpy as np

from app.data.selection import problem_of, selection_of
from app.data.table_settings import SELECTION, TableData
from app.limits import MAX_SIMULATED_EXAMPLES
from app.model.lab import Lab, Shared
from app.model.settings import Fields
from app.model.streams import stream
from app.plotting.plot import Axis, Offer, Plot
from app.running.experiment import Experiment, Result, Stream
from app.scenes.needs import Needs
from app.topics.real_data.dataset import Dataset, dataset_of
from app.topics.real_data.experiment import SOME_NOISE
from app.topics.real_data.settings import Real, assumed_noise
from numerics.arrays import Floats, Integers
from numerics.learners.examples import Examples

MOST_SHOWN = 28  # of the training examples
MOST_SCORED = 5  # students with a test error of their own
GROUP_SIZE_IN_DRAFT = 32  # too few to tell whether the sampler has mixed


@dataclass(frozen=True, eq=False)
class Students(Result):
    data: Dataset
    count: int  # of training examples
    has_yours: bool  # whether the user clicked or drew any of them
    latest: Floats  # the last of them, as rows of the table
    latest_labels: Floats  # as the students saw them
    test: Integers  # places among the data's rows
    weights: Floats  # a row for each student, whose mean square is 1; none if no plane fits
    right: Floats  # for each test row, the share of the students that get it right
    errors: Floats  # of the first few students
    mixed: bool

    @property
    def gibbs_error(self) -> float:
        return float(1 - self.right.mean())

    @property
    def bayes_error(self) -> float:
        return float(np.heaviside(0.5 - self.right, 0.5).mean())

    @property
    def notices(self) -> list[str]:
        if not len(self.weights):
            return ["No plane fits these training examples, so without noise there is no student."]
        unmixed = "The sampler did not mix, so these students may not be typical."
        return self.data.remarks if self.mixed else [unmixed, *self.data.remarks]


def _training_rows(lab: Lab, data: Dataset, order: Integers) -> Integers:
    """The first m rows of `order`, so that a larger m only adds rows, and then those clicked."""
    added = np.searchsorted(data.rows, np.array(lab[TableData.added], dtype=int))
    added = added[np.isin(lab[TableData.added], data.rows)]
    room = MAX_SIMULATED_EXAMPLES - len(added) - len(lab[TableData.drawn])
    first = order[: lab[Real.examples]][:room]
    return np.array(list(dict.fromkeys([*first.tolist(), *added.tolist()])), dtype=int)


def _drawn(lab: Lab, data: Dataset) -> tuple[Floats, Floats]:
    """The drawn digits of the chosen classes, as rows of the table, and their labels."""
    selection, places = data.selection, data.selection.table.pixel_places
    if places is None:
        return selection.table.values[:0], np.empty(0)
    drawn = np.reshape(lab[TableData.drawn], (-1, 65))
    classes = drawn[:, 0]
    labels = 1.0 * np.isin(classes, selection.positive) - np.isin(classes, selection.negative)
    return drawn[labels != 0, 1:][:, places], labels[labels != 0]


def _train(lab: Lab) -> Stream[Students]:
    from numerics.perceptron.trial import GROUP_SIZE  # Numba loads slowly
    from numerics.tables.splits import in_blocks, students_for

    data, inputs = yield from dataset_of(selection_of(lab))
    rng = stream(lab.seed, STUDENTS.name)
    order, flipped = rng.permutation(len(inputs)), rng.random(len(inputs)) < lab.noise
    clicked = np.isin(data.rows, lab[TableData.added])
    flipped[clicked] = False
    train = _training_rows(lab, data, order)
    drawn, drawn_labels = _drawn(lab, data)
    labels = np.append(np.where(flipped, -data.labels, data.labels)[train], drawn_labels)
    examples = Examples(np.vstack([inputs[train], data.scaling.inputs(drawn)]), labels)
    group_size = GROUP_SIZE_IN_DRAFT if lab.draft else GROUP_SIZE
    sample = yield from students_for(examples, assumed_noise(lab), rng, group_size)

    weights, test = inputs[:0].copy(), np.delete(np.arange(len(inputs)), train)
    right, wrong = [np.empty(0)], np.zeros(MOST_SCORED)
    if sample:  # neighbours in a chain are alike, so the first few are taken from all over
        weights = rng.permutation(np.vstack(list(sample.students))) * np.sqrt(data.dimension)
        for block in in_blocks(inputs, data.labels, test):
            correct = (weights @ block.inputs.T > 0) == (block.labels > 0)
            right.append(correct.mean(axis=0))
            wrong += np.sum(~correct[:MOST_SCORED], axis=1)
            yield None
    latest = np.vstack([data.selection.table.values[data.rows[train[-MOST_SHOWN:]]], drawn])
    columns = {"feature": np.array([*data.names, "constant"])}
    for name, measure in (("weight", np.mean), ("weight_sd", np.std)):
        columns[name] = measure(weights, axis=0) if sample else np.full(data.dimension, np.nan)
    yield Students(
        lab,
        columns,
        data,
        count=len(labels),
        has_yours=bool(clicked.any() or len(drawn)),
        latest=latest[-MOST_SHOWN:],
        latest_labels=labels[-MOST_SHOWN:],
        test=test,
        weights=weights,
        right=np.concatenate(right),
        errors=wrong / max(len(test), 1),
        mixed=sample is None or sample.mixed or lab.draft,
    )


_EXAMPLES: Fields = (*SELECTION, Real.examples, TableData.added, TableData.drawn, Shared.noise)
STUDENTS: Experiment[Students] = Experiment(
    "real-students", (*_EXAMPLES, Real.assumed_noise, Shared.seed, Shared.draft), _train
)


def needs(lab: Lab) -> Needs:
    return {"students": None if problem_of(lab) else STUDENTS.of(lab)}


def blank(title: str, width: float, height: float) -> Plot:
    """A picture with nothing in it yet."""
    return Plot(title, Axis("", 0, width), Axis("", 0, height), (), square=True, bare=True)


def with_notices(plot: Plot, lab: Lab, students: Students | None) -> Plot:
    """Say what is in the way, and offer the cure."""
    if students is None:
        problem = problem_of(lab)
        assert problem
        return replace(plot, notice=str(problem), offer=Offer(problem.offer, problem.changes))
    offer = None if len(students.weights) else SOME_NOISE
    return replace(plot, notice=" ".join(students.notices), offer=offer)


def readout(students: Students) -> tuple[str, ...]:
    return (
        f"{students.count:,} to train on, {len(students.test):,} to test on",
        f"assumed noise {assumed_noise(students.lab):.3g}",
    )

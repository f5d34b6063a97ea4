"""Students trained on one split of the table. Every picture of this tab shows the same ones."""

from dataclasses import dataclass, replace

import numpy as np

from app.data.selection import problem_of, selection_of
from app.data.table_settings import SELECTION, TableData
from app.limits import MAX_SIMULATED_EXAMPLES
from app.model.lab import Lab, Shared
from app.model.settings import Fields
from app.model.streams import stream
from app.plotting.plot import Axis, Offer, Plot, Value
from app.running.cache import cached_steps
from app.running.experiment import Columns, Experiment, Request, Result, Stream
from app.scenes.needs import Needs, if_asked
from app.topics.real_data.assumed_noise import assumed_noise, is_estimated, tells_of_noise
from app.topics.real_data.baseline import not_beaten, on_test_rows
from app.topics.real_data.dataset import Dataset, dataset_of
from app.topics.real_data.experiment import SOME_NOISE
from app.topics.real_data.settings import Real
from app.words import counted
from numerics.arrays import Floats, Integers
from numerics.learners.examples import Examples
from numerics.steps import Steps
from numerics.tables.baseline import baseline_error, beats_baseline

MOST_SHOWN = 28  # of the training examples
MOST_SCORED = 5  # students with a test error of their own


@dataclass(frozen=True, eq=False)
class Students(Result):
    """The columns give the mean student: see `_weight_columns`."""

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
    assumed_noise: float

    @property
    def gibbs_error(self) -> float:
        return float(1 - self.right.mean())

    @property
    def bayes_error(self) -> float:
        return float(np.heaviside(0.5 - self.right, 0.5).mean())

    @property
    def test_labels(self) -> Floats:
        return self.data.labels[self.test]

    @property
    def positive(self) -> Floats:
        """For each test row, the share of the students that answer positive."""
        shares = np.where(self.test_labels > 0, self.right, 1 - self.right)
        return shares.round(12)  # so that equal votes are equal in both classes

    @property
    def baseline(self) -> float:
        """The test error of always guessing the larger class."""
        return baseline_error(self.test_labels)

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
    selection = data.selection
    places = data.selection.table.pixel_places
    if places is None:
        return selection.table.values[:0], np.empty(0)
    drawn = np.reshape(lab[TableData.drawn], (-1, 65))
    classes = drawn[:, 0]
    labels = 1.0 * np.isin(classes, selection.positive) - np.isin(classes, selection.negative)
    return drawn[labels != 0, 1:][:, places], labels[labels != 0]


def _score(
    weights: Floats, inputs: Floats, labels: Floats, test: Integers
) -> Steps[tuple[Floats, Floats]]:
    """The share of students that get each test row right, and the errors of the first few."""
    from numerics.tables.splits import in_blocks  # Numba loads slowly

    shares_right = [np.empty(0)]
    mistakes = np.zeros(MOST_SCORED)
    if len(weights):
        for block in in_blocks(inputs, labels, test):
            correct = (weights @ block.inputs.T > 0) == (block.labels > 0)
            shares_right.append(correct.mean(axis=0))
            mistakes += np.sum(~correct[:MOST_SCORED], axis=1)
            yield None
    return np.concatenate(shares_right), mistakes / max(len(test), 1)


def _weight_columns(data: Dataset, weights: Floats) -> Columns:
    """The mean student in the table's units, with a row for each input and one for the threshold.

    It answers positive where the sum of weight × value exceeds the threshold. The last two columns
    give the mean and the spread of the same weights as the students have them.
    """
    encoding = data.encoding
    unknown = np.full(data.dimension, np.nan)
    mean = weights.mean(axis=0) if len(weights) else unknown
    in_units = mean[:-1] / encoding.scale
    threshold = encoding.centre @ in_units - mean[-1]
    return {
        "feature": np.array([*data.names, "threshold"]),
        "weight": np.append(in_units, threshold),
        "fill": np.append(np.where(encoding.is_indicator, np.nan, encoding.centre), np.nan),
        "standardised": np.append(mean[:-1], -mean[-1]),
        "standardised_sd": weights.std(axis=0) if len(weights) else unknown,
    }


@cached_steps(2)
def _train(lab: Lab) -> Steps[Students]:
    from numerics.tables.splits import students_for

    data, inputs = yield from dataset_of(selection_of(lab))
    rng = stream(lab.seed, "real-students")
    order = rng.permutation(len(inputs))
    flipped = rng.random(len(inputs)) < lab.noise
    clicked = np.isin(data.rows, lab[TableData.added])
    flipped[clicked] = False
    train = _training_rows(lab, data, order)
    test = np.delete(np.arange(len(inputs)), train)
    drawn, drawn_labels = _drawn(lab, data)
    labels = np.append(np.where(flipped, -data.labels, data.labels)[train], drawn_labels)
    examples = Examples(np.vstack([inputs[train], data.encoding.inputs(drawn)]), labels)

    assumed = yield from assumed_noise(lab, examples, draft=lab.draft)
    sample = yield from students_for(examples, assumed, rng, draft=lab.draft)
    weights = np.empty((0, data.dimension))
    if sample:  # Neighbours in a chain are alike, so shuffle them before the first few are shown.
        weights = rng.permutation(np.vstack(list(sample.students))) * np.sqrt(data.dimension)
    right, errors = yield from _score(weights, inputs, data.labels, test)

    latest = np.vstack([data.selection.table.values[data.rows[train[-MOST_SHOWN:]]], drawn])
    return Students(
        lab,
        _weight_columns(data, weights),
        data,
        count=len(labels),
        has_yours=bool(clicked.any() or len(drawn)),
        latest=latest[-MOST_SHOWN:],
        latest_labels=labels[-MOST_SHOWN:],
        test=test,
        weights=weights,
        right=right,
        errors=errors,
        mixed=sample is None or sample.mixed or lab.draft,
        assumed_noise=assumed,
    )


_EXAMPLES: Fields = (*SELECTION, Real.examples, TableData.added, TableData.drawn, Shared.noise)
STUDENTS_READS: Fields = (*_EXAMPLES, Real.assumed_noise, Shared.seed, Shared.draft)


def trained_students(lab: Lab) -> Steps[Students]:
    """The same students for every experiment that asks."""
    return _train(lab.only(STUDENTS_READS))


def _students(lab: Lab) -> Stream[Students]:
    students = yield from trained_students(lab)
    yield students


STUDENTS: Experiment[Students] = Experiment(
    "real-weights",
    STUDENTS_READS,
    _students,
    is_slow_step=lambda _shown, wanted: not wanted.draft,  # as `FinalStudentsNeeds` asks for them
)


def request_students(lab: Lab) -> Request[Students] | None:
    """None if the Lab's choice of table, features or classes cannot be used."""
    return None if problem_of(lab) else STUDENTS.of(lab)


class StudentsNeeds(Needs):
    students = if_asked(request_students)


class FinalStudentsNeeds(Needs):
    """For drags that change no student, so that the same ones vote during them as afterwards."""

    students = if_asked(lambda lab: request_students(lab.put(Shared.draft.to(False))))


def empty_picture(title: str, width: float, height: float) -> Plot:
    return Plot(title, Axis("", 0, width), Axis("", 0, height), (), square=True, bare=True)


def with_notices(plot: Plot, lab: Lab, students: Students | None) -> Plot:
    """Add the students' notices. If there are no students, say why and offer an edit."""
    if students is None:
        problem = problem_of(lab)
        assert problem
        return replace(plot, notice=str(problem), offer=Offer(problem.offer, problem.changes))
    offer = None if len(students.weights) else SOME_NOISE
    in_caption = students.data.gap_remarks
    notices = [notice for notice in students.notices if notice not in in_caption]
    return replace(plot, notice=" ".join(notices), offer=offer)


def with_nothing_to_test(plot: Plot, students: Students) -> Plot:
    """Every row is a training example. Say so, and offer to keep half of them for testing."""
    rows = len(students.data.rows)
    half = rows // 2
    changes = Real.examples.to(half)
    if half + len(students.lab[TableData.added]) >= rows:
        changes |= TableData.added.to(())
    advice = f"The students train on all {rows:,} rows. Lower m to leave some for testing."
    offer = Offer(f"Train on {counted(half, 'row')}", changes)
    return replace(plot, notice=f"{advice} {plot.notice}".strip(), offer=offer)


def assumption(lab: Lab, students: Students) -> str:
    """For a subtitle."""
    if not tells_of_noise(lab):
        return ""
    if is_estimated(students.lab, students.count):
        return f"The students estimate a noise of {students.assumed_noise:.2g}"
    return f"The students assume a noise of {students.assumed_noise:.3g}"


def training_size(students: Students) -> Value:
    return Value("Training examples", f"{students.count:,}")


def with_caption(plot: Plot, students: Students, caption: str, *, error: float) -> Plot:
    """Say so if this test error is no better than the baseline, and how many gaps were filled."""
    tested = len(students.test)
    if tested and not beats_baseline(error, students.baseline, tested):
        selection = students.data.selection
        caption = not_beaten(selection, students.baseline, opening="The vote does not beat")
        caption = f"{caption.removesuffix('.')} {on_test_rows(tested)}."
        in_hint = {words: c for words, c in plot.coloured_words.items() if words in plot.hint}
        plot = replace(plot, coloured_words=in_hint)
        if plot.notice:  # which takes the caption's place
            plot = replace(plot, notice=f"{caption} {plot.notice}")
    if gaps := int(students.data.gaps.sum()):
        caption += f" The lab has filled {counted(gaps, 'gap')}."
    return replace(plot, caption=caption)

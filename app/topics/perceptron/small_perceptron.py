"""What has happened so far: the examples, their labels, and the student after each."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from app.errors import LabError
from app.model.kinds import Number, Vector, Vectors, WholeNumber
from app.model.lab import Lab, Shared
from app.model.settings import Changes, Fields, Section, Setting, Settings
from app.model.streams import stream
from app.scenes.scene import Timeline
from numerics.arrays import Floats, Integers
from numerics.line.lines import unit
from numerics.perceptron.small import disagreement, follow_rule, label

Row = tuple[float, ...]


def _seen(default: int, most: int) -> Setting[int]:
    kind = WholeNumber(0, most)
    return Setting(default, kind, "Examples", "How many examples the student has seen.")


def _teacher(*weights: float) -> Setting[Row]:
    return Setting(weights, Vector(len(weights)), "Teacher", "The teacher's weights.")


def _student(*weights: float) -> Setting[tuple[Row, ...]]:
    help = "Where it was put: a number of examples seen, and then its weights."
    return Setting(((0.0, *weights),), Vectors(Vector(1 + len(weights))), "Student", help)


def _placed(size: int, *inputs: Row) -> Setting[tuple[Row, ...]]:
    help = "Each is its place in the order, from 0, and then its input. The others are random."
    rows = tuple((float(index), *each) for index, each in enumerate(inputs))
    return Setting(rows, Vectors(Vector(1 + size)), "Examples placed by hand", help)


class Circle(Section, prefix="circle"):
    seen = _seen(4, 100)
    teacher = _teacher(0.36, 0.8)
    student = _student(0.72, 0.18)
    placed = _placed(2, (-0.55, -0.12), (0.78, -0.22), (-0.24, -0.72), (0.06, 0.72))


class Globe(Section, prefix="globe"):
    seen = _seen(5, 40)
    teacher = _teacher(0.8, 0.2, 0.35)
    student = _student(0.6, -0.5, 0.1)
    placed = _placed(
        3,
        (0.35, 0.61, -0.05),
        (-0.23, 0.22, -0.62),
        (0.48, -0.5, -0.04),
        (-0.56, 0.04, 0.42),
        (-0.06, 0.55, 0.43),
    )


class Training(NamedTuple):
    """The examples seen so far, and what the perceptron rule made of them."""

    teacher: Floats
    inputs: Floats
    labels: Integers
    flipped: Integers  # the examples whose label the noise changed
    path: Floats  # the student after 0, 1, … examples
    mistakes: Integers  # the examples that the student got wrong
    moved: bool  # whether an arrow has been dragged since the last example

    @property
    def error(self) -> float:
        return float(disagreement(self.path[-1], self.teacher))

    @property
    def just_turned(self) -> bool:
        return len(self.labels) - 1 in self.mistakes and not self.moved


@lru_cache(maxsize=4)
def _random_examples(seed: int, dimension: int) -> tuple[Floats, Floats]:
    """Inputs in all directions alike, each with a number. A noise above that flips its label."""
    rng = stream(seed, "teaching", dimension)
    inputs = unit(rng.normal(size=(100, dimension))) * rng.uniform(0.4, 0.95, (100, 1))
    return inputs, rng.random(100)


@dataclass(frozen=True)
class SmallPerceptron:
    """The settings of the circle or of the globe, with what follows from them and their edits."""

    seen: Setting[int]
    teacher: Setting[Row]
    student: Setting[tuple[Row, ...]]
    placed: Setting[tuple[Row, ...]]

    @property
    def most(self) -> int:
        assert isinstance(self.seen.kind, Number)
        return int(self.seen.kind.high)

    @property
    def by_hand(self) -> Settings:
        return self.teacher, self.student, self.placed

    @property
    def example_reads(self) -> Fields:
        return self.seen, self.teacher, self.placed, Shared.noise, Shared.seed

    @property
    def resets(self) -> Changes:
        return self.placed.to(()) | self.student.to(self.student.default)

    def timeline(self) -> Timeline:
        return Timeline(
            self.seen, lambda _: self.most, noun="example", slowest_ms=900, whole_ms=90_000
        )

    def examples(self, lab: Lab) -> tuple[Floats, Integers]:
        teacher, seen = np.array(lab[self.teacher]), lab[self.seen]
        inputs, flip_above = _random_examples(lab.seed, len(teacher))
        inputs, flip_above = inputs[:seen].copy(), flip_above[:seen]
        for index, *place in lab[self.placed]:
            if 0 <= index < seen:
                inputs[int(index)] = place
        return inputs, label(teacher, inputs) * np.where(flip_above < lab.noise, -1, 1)

    def training(self, lab: Lab) -> Training:
        teacher, (inputs, labels) = np.array(lab[self.teacher]), self.examples(lab)
        rows = *self.student.default, *lab[self.student]
        put = {int(row[0]): np.array(row[1:]) for row in rows}
        path = follow_rule(inputs, labels, put)
        flipped = np.flatnonzero(labels != label(teacher, inputs))
        mistakes = np.flatnonzero(labels * np.vecdot(path[:-1], inputs) <= 0)
        return Training(teacher, inputs, labels, flipped, path, mistakes, len(labels) in put)

    def adding(self, lab: Lab, place: Floats) -> Changes:
        """One more example. What came later, before the user stepped back, is dropped."""
        if (seen := lab[self.seen]) == self.most:
            raise LabError(f"This picture holds {seen} examples. Step back to add others.")
        return (
            self.seen.to(seen + 1)
            | self.placed.to(_with_row(lab[self.placed], seen, place))
            | self.student.to(tuple(row for row in lab[self.student] if row[0] <= seen))
        )

    def moving_student(self, lab: Lab, weights: Floats) -> Changes:
        return self.student.to(_with_row(lab[self.student], lab[self.seen], weights))

    def moving_teacher(self, lab: Lab, weights: Floats) -> Changes:
        """The whole run is then told again, with the new teacher's labels."""
        return self.teacher.to(tuple(weights.round(3).tolist()))


def _with_row(rows: tuple[Row, ...], index: int, vector: Floats) -> tuple[Any, ...]:
    """The rows from before this place in the order, and then a new one for it."""
    return *(row for row in rows if row[0] < index), (index, *vector.round(3).tolist())


CIRCLE = SmallPerceptron(Circle.seen, Circle.teacher, Circle.student, Circle.placed)
GLOBE = SmallPerceptron(Globe.seen, Globe.teacher, Globe.student, Globe.placed)

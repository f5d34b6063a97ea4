"""A perceptron with two or three weights: its settings, its examples, and its training on them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from app.errors import LabError
from app.model.kinds import Vector, Vectors, WholeNumber
from app.model.lab import Lab, Shared
from app.model.settings import Changes, Fields, Section, Setting
from app.model.streams import stream
from app.scenes.scene import Controls, Timeline
from numerics.arrays import Floats, Integers
from numerics.line.lines import unit
from numerics.perceptron.small import disagreement, follow_rule, is_mistake, label

Row = tuple[float, ...]

MOST_EXAMPLES = 100


def _seen(default: int, *, most: int) -> Setting[int]:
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
    seen = _seen(4, most=MOST_EXAMPLES)
    teacher = _teacher(0.36, 0.8)
    student = _student(0.72, 0.18)
    placed = _placed(2, (-0.55, -0.12), (0.78, -0.22), (-0.24, -0.72), (0.06, 0.72))


class Globe(Section, prefix="globe"):
    seen = _seen(5, most=40)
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
    moved: bool  # whether the student has been dragged since the last example

    @property
    def error(self) -> float:
        return float(disagreement(self.path[-1], self.teacher))

    @property
    def just_corrected(self) -> bool:
        """Whether the student is where a mistake on the last example has put it."""
        return len(self.labels) - 1 in self.mistakes and not self.moved


@lru_cache(maxsize=4)
def _random_examples(seed: int, dimension: int) -> tuple[Floats, Floats]:
    """Inputs in all directions alike, and for each the noise above which its label is flipped."""
    rng = stream(seed, "teaching", dimension)
    directions = unit(rng.normal(size=(MOST_EXAMPLES, dimension)))
    lengths = rng.uniform(0.4, 0.95, (MOST_EXAMPLES, 1))
    return directions * lengths, rng.random(MOST_EXAMPLES)


@dataclass(frozen=True)
class SmallPerceptron:
    """The settings of the circle (two weights) or of the globe (three), and how to edit them."""

    seen: Setting[int]
    teacher: Setting[Row]
    student: Setting[tuple[Row, ...]]
    placed: Setting[tuple[Row, ...]]

    @property
    def most_examples(self) -> int:
        assert isinstance(self.seen.kind, WholeNumber)
        return int(self.seen.kind.high)

    @property
    def example_reads(self) -> Fields:
        """The fields that `examples` reads."""
        return self.seen, self.teacher, self.placed, Shared.noise, Shared.seed

    def controls(self, *more_by_hand: Setting[Row]) -> Controls:
        return Controls(
            (self.seen, Shared.noise),
            more=(Shared.seed,),
            by_hand=(self.teacher, self.student, self.placed, *more_by_hand),
            resets=self.placed.to(()) | self.student.to(self.student.default),
        )

    def has_random_examples(self, lab: Lab) -> bool:
        """Whether the seed has a part in the examples seen so far."""
        placed = {row[0] for row in lab[self.placed]}
        return not placed.issuperset(range(lab[self.seen]))

    def gains_one_example(self, before: Lab, after: Lab) -> bool:
        """Whether the later Lab has the same examples and noise, and then one more example."""
        if after[self.seen] != before[self.seen] + 1 or after.noise != before.noise:
            return False
        pairs = zip(self.examples(before), self.examples(after), strict=True)
        return all(np.array_equal(old, new[:-1]) for old, new in pairs)

    def timeline(self) -> Timeline:
        return Timeline(
            self.seen, lambda _: self.most_examples, noun="example", slowest_ms=900, whole_ms=90_000
        )

    def examples(self, lab: Lab) -> tuple[Floats, Integers]:
        """The inputs seen so far, and their labels."""
        teacher = np.array(lab[self.teacher])
        seen = lab[self.seen]
        random_inputs, flip_above = _random_examples(lab.seed, len(teacher))
        inputs = random_inputs[:seen].copy()
        for index, *place in lab[self.placed]:
            if 0 <= index < seen:
                inputs[int(index)] = place
        flips = np.where(flip_above[:seen] < lab.noise, -1, 1)
        return inputs, label(teacher, inputs) * flips

    def training(self, lab: Lab) -> Training:
        teacher = np.array(lab[self.teacher])
        inputs, labels = self.examples(lab)
        rows = *self.student.default, *lab[self.student]
        placed_students = {int(row[0]): np.array(row[1:]) for row in rows}
        path = follow_rule(inputs, labels, placed_students)
        return Training(
            teacher,
            inputs,
            labels,
            flipped=np.flatnonzero(labels != label(teacher, inputs)),
            path=path,
            mistakes=np.flatnonzero(is_mistake(path[:-1], inputs, labels)),
            moved=len(labels) in placed_students,
        )

    def add_example(self, lab: Lab, place: Floats) -> Changes:
        """If the user has stepped back, what they had placed at later steps is dropped."""
        seen = lab[self.seen]
        if seen == self.most_examples:
            raise LabError(f"This picture holds {seen} examples. Step back to add others.")
        return (
            self.seen.to(seen + 1)
            | self.placed.to(_with_row(lab[self.placed], seen, place))
            | self.student.to(tuple(row for row in lab[self.student] if row[0] <= seen))
        )

    def move_student(self, lab: Lab, weights: Floats) -> Changes:
        return self.student.to(_with_row(lab[self.student], lab[self.seen], weights))

    def move_teacher(self, weights: Floats) -> Changes:
        """The new teacher labels the earlier examples too, so the training starts again."""
        return self.teacher.to(tuple(weights.round(3).tolist()))


def _with_row(rows: tuple[Row, ...], index: int, vector: Floats) -> tuple[Row, ...]:
    """The rows from before this place in the order, and then a new one for it."""
    earlier = (row for row in rows if row[0] < index)
    return *earlier, (index, *vector.round(3).tolist())


CIRCLE = SmallPerceptron(Circle.seen, Circle.teacher, Circle.student, Circle.placed)
GLOBE = SmallPerceptron(Globe.seen, Globe.teacher, Globe.student, Globe.placed)

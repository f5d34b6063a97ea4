"""The table of a marked class: a row for each student, and a cell for each question."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from app.homework.hand_in import HandIn
from app.homework.marking.collecting import Received
from app.lessons import Step
from app.lessons.answer_marking import Verdict
from app.lessons.identity import digest
from app.words import with_and

_DECIMALS = 6  # so that 0.1 and 0.2 points make 0.3


def written_points(points: float) -> str:
    return f"{round(points, _DECIMALS):.12g}"


class Question(NamedTuple):
    place: int  # among the lesson's steps, from 0
    step: Step  # as it is written
    points: float

    @property
    def label(self) -> str:
        return f"Step {self.place + 1}"


class State(Enum):
    """What the lab makes of an answer. A mark by hand leaves it as it is."""

    RIGHT = auto()
    WRONG = auto()
    UNANSWERED = auto()
    WORDS = auto()
    NOT_COMPUTED = auto()


class HandMark(NamedTuple):
    """Points that the lecturer gave to one answer."""

    points: float
    out_of: float


@dataclass(frozen=True)
class Cell:
    question: Question
    answer: str
    verdict: Verdict | None
    state: State
    hand_points: float | None = None
    note: str = ""  # what the lecturer should know

    @property
    def by_hand(self) -> bool:
        return self.hand_points is not None

    @property
    def lab_points(self) -> float | None:
        known = {State.RIGHT: self.question.points, State.WRONG: 0.0, State.UNANSWERED: 0.0}
        return known.get(self.state)

    @property
    def points(self) -> float | None:
        """It is None while the mark is open."""
        if self.by_hand:
            return self.hand_points
        return self.lab_points if self.question.points else 0.0


@dataclass(frozen=True)
class Row:
    key: str  # the student number, whatever its case and spaces
    variant: int
    received: Received  # the hand-in that counts
    hand_ins: tuple[Received, ...]  # all of this student's, the oldest first
    must_choose: bool
    cells: tuple[Cell, ...]

    @property
    def hand_in(self) -> HandIn:
        return self.received.hand_in

    @property
    def path(self) -> str:
        return self.received.path

    @property
    def number(self) -> str:
        return self.hand_in.number

    @property
    def name(self) -> str:
        return self.hand_in.name

    @property
    def differences(self) -> str:
        """A sentence that names the steps in which this student's hand-ins differ."""
        by_step = zip(*(each.hand_in.answers for each in self.hand_ins), strict=False)
        steps = [str(step) for step, texts in enumerate(by_step, 1) if len(set(texts)) > 1]
        if not steps:
            return "The answers are the same."
        return f"The answers differ in {'step' if len(steps) == 1 else 'steps'} {with_and(steps)}."

    @property
    def points(self) -> float:
        """The points so far."""
        return round(sum(cell.points or 0.0 for cell in self.cells), _DECIMALS)

    @property
    def open_marks(self) -> int:
        return sum(cell.points is None for cell in self.cells)

    @property
    def total(self) -> float | None:
        return None if self.open_marks else self.points


class Listed(NamedTuple):
    """Something for the lecturer to look at, in plain text."""

    subject: str
    cause: str
    key: str = ""  # of its row, if it has one


def cell_of(
    question: Question, answer: str, verdict: Verdict | None, hand_marks: dict[str, HandMark]
) -> Cell:
    """`hand_marks` has this student's for this question, by the digest of the answer."""
    cell = _marked_by_lab(question, answer, verdict)
    if mark := hand_marks.get(digest(answer)):
        return _with_hand_mark(cell, mark)
    if hand_marks:
        note = "Your own mark was for the answer in another hand-in, so it does not count here."
        return replace(cell, note=f"{cell.note} {note}".strip())
    return cell


def _marked_by_lab(question: Question, answer: str, verdict: Verdict | None) -> Cell:
    note = ""
    if not answer.strip():
        state = State.UNANSWERED
    elif not question.step.is_marked:
        state = State.WORDS
    elif verdict is None:
        state = State.NOT_COMPUTED
    elif verdict.failure or verdict.correct is None:
        state = State.NOT_COMPUTED
        cause = verdict.failure or "The lesson gives no right answer in this variant."
        note = f"The lab could not mark this answer. {cause}"
        verdict = None
    else:
        state = State.RIGHT if verdict.correct else State.WRONG
        note = "" if verdict.readable else "The answer is damaged, and counts as wrong."
    return Cell(question, answer, verdict, state, note=note)


def _with_hand_mark(cell: Cell, mark: HandMark) -> Cell:
    """If the question's points have been changed since, the mark keeps its share of them."""
    most = cell.question.points
    if mark.out_of == most or not mark.out_of:
        return replace(cell, hand_points=mark.points, note="")
    points = round(mark.points / mark.out_of * most, _DECIMALS)
    note = (
        f"You gave {written_points(mark.points)} of {written_points(mark.out_of)}, "
        f"which now counts as {written_points(points)} of {written_points(most)}."
    )
    return replace(cell, hand_points=points, note=note)

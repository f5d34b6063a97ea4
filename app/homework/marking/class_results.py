"""How many students got each question right, and what the others answered."""

from collections import Counter
from typing import Literal, NamedTuple

from app.homework.marking.class_marking import Marking
from app.homework.marking.class_rows import Cell, State
from app.homework.marking.mistake_labels import mistake_label, right_label
from app.lessons import Step

MOST_MISTAKES = 3  # rarer ones are counted together

Outcome = Literal["right", "wrong", "unanswered"]


class Group(NamedTuple):
    label: str
    students: int
    outcome: Outcome


class QuestionResult(NamedTuple):
    number: int  # of the step
    step: Step  # as written
    students: int
    marked: int  # all but those whose answer awaits the lecturer
    right: int
    groups: list[Group]  # the right answer, the commonest mistakes, the rest, and no answer

    @property
    def share_right(self) -> float:
        return self.right / self.marked if self.marked else 0.0


def _outcome(cell: Cell) -> Outcome:
    """The lecturer's mark counts before the lab's, and only full points are right."""
    if cell.by_hand and cell.points == cell.question.points:
        return "right"
    if cell.state is State.RIGHT and not cell.by_hand:
        return "right"
    return "unanswered" if cell.state is State.UNANSWERED else "wrong"


def _label(cell: Cell, step: Step) -> str:
    """It is empty for a wrong answer of no known kind."""
    if not step.is_marked:
        return "Some of the points" if cell.points else "No points"
    return mistake_label(step, cell.verdict.mistake) if cell.verdict else ""


def _mistakes(wrong: list[Cell], step: Step) -> list[Group]:
    counts = Counter(_label(cell, step) for cell in wrong)
    named = sorted(filter(None, counts), key=lambda label: (-counts[label], label))
    is_complete = len(counts) == len(named) <= MOST_MISTAKES + 1
    commonest = named if is_complete else named[:MOST_MISTAKES]
    groups = [Group(label, counts[label], "wrong") for label in commonest]
    if others := len(wrong) - sum(group.students for group in groups):
        groups.append(Group("Other wrong answers" if groups else "Wrong", others, "wrong"))
    return groups


def _result(number: int, step: Step, cells: list[Cell]) -> QuestionResult:
    marked = [cell for cell in cells if cell.by_hand or cell.lab_points is not None]
    outcomes = Counter(map(_outcome, marked))
    wrong = [cell for cell in marked if _outcome(cell) == "wrong"]
    groups = [Group(right_label(step), outcomes["right"], "right"), *_mistakes(wrong, step)]
    if outcomes["unanswered"]:
        groups.append(Group("No answer", outcomes["unanswered"], "unanswered"))
    return QuestionResult(number, step, len(cells), len(marked), outcomes["right"], groups)


def class_results(marking: Marking) -> list[QuestionResult]:
    """A question in words that carries no points has no result."""
    rows = marking.rows
    return [
        _result(question.place + 1, question.step, [row.cells[column] for row in rows])
        for column, question in enumerate(marking.questions)
        if question.points or question.step.is_marked
    ]

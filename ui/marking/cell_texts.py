"""What the window says of one student's answer. The student's own words are never markup."""

from app.homework.marking.class_rows import Cell, Row, written_points
from app.homework.marking.feedback import goal_answer
from app.lessons import Step
from app.lessons.responses.goals import Goal
from app.lessons.responses.questions import Describe
from app.lessons.text.markup import Span, filled, plain, spans
from app.words import isolated, shortened
from ui.marking.signs import sign_of


def step_of(row: Row, cell: Cell) -> Step:
    """The step as this student was asked it."""
    return cell.question.step.for_variant(row.variant)


def student(row: Row) -> str:
    return f"{isolated(shortened(row.name))}, {isolated(shortened(row.number))}"


def lesson_text(markup: str, step: Step, cell: Cell) -> list[Span]:
    return filled(markup, cell.verdict.values if cell.verdict else {}, step.question)


def given(step: Step, cell: Cell) -> list[Span]:
    if not cell.answer:
        return [Span("None", style="italic")]
    if cell.verdict is None or isinstance(step.response, Describe):
        return [Span(cell.answer)]
    if isinstance(step.response, Goal) and cell.verdict.readable:
        return goal_answer(step.response, step, cell.answer, cell.verdict)
    if step.choices:
        return lesson_text(cell.verdict.given, step, cell)
    return [Span(plain(spans(cell.verdict.given)))]


def right(step: Step, cell: Cell) -> list[Span]:
    if isinstance(step.response, Describe):
        return lesson_text(step.model_answer, step, cell)
    if isinstance(step.response, Goal) and cell.verdict:
        return spans(step.response.named(cell.verdict.right))
    return lesson_text(cell.verdict.right if cell.verdict else "Not computed", step, cell)


def mark(cell: Cell) -> str:
    """Such as "Wrong: 0 of 2"."""
    most = written_points(cell.question.points)
    if cell.points is None:
        return f"Open, and worth {most}"
    text = f"{written_points(cell.points)} of {most}"
    if cell.by_hand and cell.lab_points is not None:
        return f"Overruled: {text}. The lab gave {written_points(cell.lab_points)}."
    return f"{sign_of(cell).value}: {text}"

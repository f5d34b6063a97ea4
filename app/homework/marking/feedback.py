"""What one student's feedback says. It is made from that student's row and the lesson alone."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from app.errors import LabError
from app.homework.marking.class_marking import Marking
from app.homework.marking.class_rows import Cell, Row, State, written_points
from app.homework.printing import picture_answers
from app.homework.printing.paper import Entry, Paper, Section, Words, uncaptioned
from app.homework.printing.solving import Solver, asked, place_of_choice, plots_of
from app.lessons import Lesson, Step
from app.lessons.answer_marking import StepMarker, Verdict
from app.lessons.responses.goals import Goal
from app.lessons.responses.kinds import OnPlot
from app.lessons.stored_answers.students import is_same_name
from app.lessons.text.markup import Span, filled, spans
from app.plotting.plot import Plot

FEEDBACK_KIND = "Feedback"

_CONTESTED = (
    "Hand-ins with different names have this student number. "
    "There is no feedback until your lecturer has chosen the one that counts."
)


class _Variant:
    """What the students of one variant share: its steps, and its plots with the right answers."""

    def __init__(self, lesson: Lesson, variant: int, on_step: Callable[[], None]) -> None:
        self.lesson = lesson.for_variant(variant)
        self.solver = Solver(lambda _: on_step())
        self.markers = [StepMarker(step, self.solver) for step in self.lesson.steps]
        self._solved: dict[int, Plot] = {}

    def unanswered(self, place: int) -> Verdict | None:
        """It has the step's numbers and its right answer, unless the lesson fails to give them."""
        try:
            return self.markers[place].mark("")
        except LabError:
            return None

    def plots_with(self, place: int, text: str) -> list[Plot]:
        """There are none unless the step's answer is drawn."""
        step = self.lesson.steps[place]
        response = step.response
        if isinstance(response, OnPlot):
            if place not in self._solved:
                self._solved[place] = _solved_plot(self.markers[place], self.solver)
            return [picture_answers.with_try(self._solved[place], step, text, "Your answer")]
        if isinstance(response, Goal) and picture_answers.is_drawn(response) and text:
            return _goal_plots(step, response, text, self.solver)
        return []


def _solved_plot(marker: StepMarker, solver: Solver) -> Plot:
    plot = uncaptioned(plots_of(marker.step, solver, revealed=True)[0])
    return picture_answers.with_right_answer(plot, marker)


def _goal_plots(step: Step, goal: Goal, text: str, solver: Solver) -> list[Plot]:
    """The explanation speaks of the answer's view, but that may have points of its own."""
    if goal.may_add:
        lab = goal.applied(step.question, text)
    else:
        lab = goal.revealed(step.question, step.answer, text, is_met=True)
    plots = solver.plots(lab).values()
    return [replace(uncaptioned(plot), subtitle="Your answer") for plot in plots]


def answer_plot(marker: StepMarker, text: str, solver: Solver) -> Plot | None:
    """A drawn answer on its plot. A pick or a sketch has the right answer beside it."""
    step = marker.step
    if isinstance(step.response, OnPlot):
        return picture_answers.with_try(_solved_plot(marker, solver), step, text, "Answer")
    if isinstance(step.response, Goal) and text:
        return replace(_goal_plots(step, step.response, text, solver)[0], subtitle="")
    return None


def goal_answer(goal: Goal, step: Step, text: str, verdict: Verdict) -> Words:
    """What the student set, and the number that it gave."""
    settings = picture_answers.written_settings(goal, goal.applied(step.question, text))
    return [Span(f"{settings}. " if settings else ""), *spans(goal.named(verdict.given))]


def _given(step: Step, cell: Cell) -> Words:
    verdict = cell.verdict
    if not cell.answer:
        return [Span("none")]
    if not verdict:
        return [Span("see your hand-in" if step.is_marked else cell.answer)]
    if isinstance(step.response, Goal) and verdict.readable:
        return goal_answer(step.response, step, cell.answer, verdict)
    if step.choices:
        return filled(verdict.given, verdict.values, step.question)
    return spans(verdict.given)  # braces that a student has typed are left as they are


def _points(cell: Cell) -> str:
    most = written_points(cell.question.points)
    if cell.points is None:
        return f"not yet marked, of {most}"
    points = f"{written_points(cell.points)} of {most}"
    if not cell.by_hand:
        return points
    if cell.lab_points is None or cell.lab_points == cell.points:
        return f"{points}, given by your lecturer"
    return f"{points}. Your lecturer changed this from {written_points(cell.lab_points)}."


def _right_answer(step: Step, verdict: Verdict) -> Entry:
    if isinstance(step.response, Goal):
        return Entry(spans(step.response.named(verdict.right)), "Target")
    if not step.is_marked:
        return Entry(filled(step.model_answer, verdict.values, step.answer), "Model answer")
    return Entry(filled(verdict.right, verdict.values, step.question), "Right answer")


def _explanation(step: Step, cell: Cell, verdict: Verdict) -> list[Entry]:
    entries = []
    has_full_points = cell.by_hand and cell.points == cell.question.points
    if verdict.hint and not has_full_points:
        entries.append(Entry(filled(verdict.hint, verdict.values, step.question), "Hint"))
    if step.is_marked or step.explain != step.model_answer:
        entries.append(Entry(filled(step.explain, verdict.values, step.answer), "Explanation"))
    return entries


def _section(cell: Cell, variant: _Variant) -> Section:
    place = cell.question.place
    step = variant.lesson.steps[place]
    verdict = cell.verdict or variant.unanswered(place)
    values = verdict.values if verdict else dict.fromkeys(step.numbers, float("nan"))
    section = asked(place + 1, step, values)
    section.large_plots = False
    section.ticked = place_of_choice(step, cell.answer)
    is_judged = cell.state in (State.RIGHT, State.WRONG)
    stands = is_judged and cell.points == cell.lab_points
    is_right = cell.state is State.RIGHT if stands else None
    section.entries.append(Entry(_given(step, cell), "Your answer", is_right))
    points = Entry([Span(_points(cell))], "Points")
    if not verdict:
        section.entries.append(points)
        section.remarks.append("The lab could not compute the answer to this question.")
        return section
    section.entries += [_right_answer(step, verdict), points, *_explanation(step, cell, verdict)]
    section.formula = step.formula
    drawn = cell.answer if is_judged and verdict.readable else ""
    try:
        section.plots += variant.plots_with(place, drawn)
    except LabError as error:  # the rest is worth returning all the same
        section.remarks.append(f"The plot could not be drawn. {error}")
    return section


def _is_contested(row: Row) -> bool:
    """A student may have typed another's number, and the work must not go to that other."""
    names = (each.hand_in.name for each in row.hand_ins)
    return row.must_choose and not all(is_same_name(name, row.name) for name in names)


def _total(row: Row, most: float) -> str:
    total = f"{written_points(row.points)} of {written_points(most)}"
    return f"{total} so far, with {row.open_marks} not yet marked" if row.open_marks else total


def _paper(row: Row, variant: _Variant, most_points: float) -> Paper:
    paper = Paper(FEEDBACK_KIND, variant.lesson.title, row.variant, [])
    paper.entries.append(Entry([Span(row.number)], "Student number"))
    if _is_contested(row):
        paper.entries.append(Entry([Span(_CONTESTED)]))
        return paper
    paper.name = row.name or None
    if len(row.hand_ins) > 1:
        which = f"the one of {row.hand_in.written_time}, out of {len(row.hand_ins)}."
        paper.entries.append(Entry([Span(f"{which} {row.differences}")], "Hand-in that counts"))
    paper.entries.append(Entry([Span(_total(row, most_points), style="bold")], "Total"))
    paper.sections += [_section(cell, variant) for cell in row.cells]
    return paper


def feedback_papers(
    marking: Marking, on_step: Callable[[], None] = lambda: None
) -> Iterator[tuple[Row, Paper]]:
    """One variant after another, so that its plots are computed once and then let go."""
    rows = sorted(marking.rows, key=lambda row: row.variant)
    for number, alike in groupby(rows, key=lambda row: row.variant):
        variant = _Variant(marking.lesson, number, on_step)
        for row in alike:
            yield row, _paper(row, variant, marking.most_points)

"""What goes on a worksheet, and what goes in its key."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.errors import LabError
from app.homework import picture_answers
from app.homework.paper import Blank, Entry, Paper, Section, uncaptioned
from app.homework.solving import Solver, asked, named_values, place_of_choice, plots_of
from app.homework.spoilers import Spoilers
from app.lessons import Lesson, Step
from app.lessons.bounds import Values
from app.lessons.goals import Goal
from app.lessons.marking import StepMarker
from app.lessons.markup import Span, filled
from app.lessons.questions import Describe, Estimate
from app.lessons.recipes import computed
from app.words import with_and

LINES_FOR_WORDS = 4


@contextmanager
def _working_on(number: int, solver: Solver) -> Iterator[None]:
    solver.begin(number)
    try:
        yield
    except LabError as error:
        raise LabError(f"Step {number}: {error}") from None


def _steps(numbers: set[int]) -> str:
    noun = "steps" if len(numbers) > 1 else "step"
    return f"{noun} {with_and([str(number) for number in sorted(numbers)])}"


def _explain(section: Section, step: Step, values: Values) -> None:
    if isinstance(step.response, Describe):
        section.entries.append(Entry(filled(step.model_answer, values, step.answer), "Answer"))
    if not isinstance(step.response, Describe) or step.model_answer != step.explain:
        section.entries.append(Entry(filled(step.explain, values, step.answer)))
    section.formula = step.formula


def _leave_room_to_answer(section: Section, step: Step) -> None:
    if step.on_picture:
        section.remarks.append(picture_answers.instruction(step))
        if isinstance(step.response, Goal):
            section.blanks += picture_answers.blanks(step.response)
            section.large_plots = picture_answers.is_drawn(step.response)
    elif isinstance(step.response, Estimate):
        section.blanks.append(Blank("Answer", "%" if step.response.percent else ""))
        section.remarks.append(step.response.allowance)
        section.large_plots = True
    elif not step.choices:
        section.lines = LINES_FOR_WORDS


def sheet(lesson: Lesson, solver: Solver) -> Paper:
    """A plot that answers an earlier question is left out, unless it is there to be read from."""
    paper = Paper("Worksheet", lesson.title, lesson.variant, [], name="")
    spoilers = Spoilers()
    for number, step in enumerate(lesson.steps, 1):
        with _working_on(number, solver):
            values = computed(step.numbers, solver)
            section = asked(number, step, values)
            if step.ask:
                _leave_room_to_answer(section, step)
            else:
                _explain(section, step, values)
            paper.warnings += _add_plots(section, number, step, solver, spoilers)
            paper.warnings += _text_warnings(lesson, number, values, spoilers)
            if step.ask:
                answers = solver.plots(step.answer)
                if spoilers.has_printed_sketch(step, answers):
                    warning = f"Step {number} asks for a sketch of a curve that is already printed."
                    paper.warnings.append(warning)
                spoilers.note_revealed(number, step, values, answers)
            paper.sections.append(section)
    return paper


def _add_plots(
    section: Section, number: int, step: Step, solver: Solver, spoilers: Spoilers
) -> list[str]:
    """Add a step's plots to its section. Gives a warning if one answers an earlier step."""
    if step.ask and step.covered:
        return []
    answered: set[int] = set()
    needed = bool(step.ask) and (step.in_sight or step.on_picture)
    for plot in plots_of(step, solver, revealed=not step.ask):
        shown = spoilers.shown_in(plot)
        answered |= shown
        if shown and not needed:
            section.remarks.append(
                f"The plot “{plot.title}” would answer {_steps(shown)}, so see it in the lab."
            )
        else:
            section.plots.append(uncaptioned(plot))
            section.entries += named_values(step.question, [plot])
            spoilers.note_printed(plot)
    if not answered:
        return []
    if needed:
        use = "answered on" if step.on_picture else "read from"
        return [f"Step {number} is {use} a plot that may answer {_steps(answered)}."]
    return [f"Step {number} is printed without a plot that would answer {_steps(answered)}."]


def _text_warnings(lesson: Lesson, number: int, values: Values, spoilers: Spoilers) -> list[str]:
    """A text is never changed, since only its author can judge it."""
    step = lesson.steps[number - 1]
    text = " ".join([step.ask or step.explain, *step.choices])
    if answered := spoilers.quoted_in(text, values):
        return [f"Step {number} quotes a number from the answer to {_steps(answered)}."]
    if not step.ask and any(earlier.ask for earlier in lesson.steps[:number]):
        return [
            f"Step {number} asks nothing, so its explanation is printed. "
            "Check that it answers no earlier question."
        ]
    return []


def key(lesson: Lesson, solver: Solver) -> Paper:
    paper = Paper("Answer key", lesson.title, lesson.variant, [])
    for number, step in enumerate(lesson.steps, 1):
        with _working_on(number, solver):
            paper.sections.append(_solved(number, step, solver))
    return paper


def _solved(number: int, step: Step, solver: Solver) -> Section:
    marker = StepMarker(step, solver)
    values = marker.values
    section = asked(number, step, values)
    section.plots += plots_of(step, solver, revealed=True)
    if isinstance(step.response, Goal):
        values = _add_target_and_solution(section, step, step.response, marker)
    elif step.is_marked:
        right = marker.mark("").right
        section.ticked = place_of_choice(step, marker.right_text())
        section.entries.append(Entry(filled(right, values, step.question), "Answer"))
        if step.on_picture:
            section.plots[0] = picture_answers.with_right_answer(section.plots[0], marker)
    _explain(section, step, values)
    return section


def _add_target_and_solution(
    section: Section, step: Step, goal: Goal, marker: StepMarker
) -> Values:
    """The answer's view is a solution if it meets the goal. Gives the numbers to explain with."""
    verdict = marker.mark(goal.text_of(step.question, step.answer))
    section.entries.append(Entry(filled(verdict.right, verdict.values, step.question), "Target"))
    if not verdict.correct:
        section.remarks.append("Any answer that meets the target is right. Try it in the lab.")
        return marker.mark("").values
    settings = picture_answers.written_settings(goal, step.answer)
    reached = filled(verdict.given, verdict.values, step.question)
    solution = [Span(f"{settings or 'The one in the plot'}. It reaches "), *reached, Span(".")]
    section.entries.append(Entry(solution, "A solution"))
    return verdict.values

"""What goes on a worksheet, and what goes in its key."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.errors import LabError
from app.homework.paper import Paper, Section, labelled, uncaptioned
from app.homework.solving import Solver, asked
from app.homework.spoilers import Spoilers
from app.lessons import Lesson, Step
from app.lessons.markup import filled
from app.lessons.questions import Choose, Describe, Estimate, Values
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
    explanation = filled(step.explain, values, step.answer)
    is_the_answer = isinstance(step.response, Describe)
    section.texts.append(labelled("Answer", explanation) if is_the_answer else explanation)
    section.formula = step.formula


def sheet(lesson: Lesson, solver: Solver) -> Paper:
    """A plot that answers an earlier question is left out, unless it is there to be read from."""
    paper = Paper("Worksheet", lesson.title, lesson.variant, [], name="")
    spoilers = Spoilers()
    for number, step in enumerate(lesson.steps, 1):
        with _working_on(number, solver):
            values = computed(step.numbers, solver)
            section = asked(number, step, values)
            if not step.ask:
                _explain(section, step, values)
            elif isinstance(step.response, Estimate):
                section.blank = "%" if step.response.percent else ""
                section.remarks.append(step.response.allowance)
            elif not step.choices:
                section.lines = LINES_FOR_WORDS
            paper.warnings += _add_plots(section, number, step, solver, spoilers)
            paper.warnings += _text_warnings(lesson, number, values, spoilers)
            if step.ask:
                spoilers.note_revealed(number, step, values, solver.plots(step.answer))
            paper.sections.append(section)
    return paper


def _add_plots(
    section: Section, number: int, step: Step, solver: Solver, spoilers: Spoilers
) -> list[str]:
    """Add a step's plots to its section. Gives a warning if one answers an earlier step."""
    if step.ask and step.covered:
        return []
    answered: set[int] = set()
    needed = bool(step.ask) and step.in_sight
    for plot in solver.plots(step.question if step.ask else step.answer).values():
        shown = spoilers.shown_in(plot)
        answered |= shown
        if shown and not needed:
            section.remarks.append(
                f"The plot “{plot.title}” would answer {_steps(shown)}, so see it in the lab."
            )
        else:
            section.plots.append(uncaptioned(plot))
            spoilers.note_printed(plot)
    if not answered:
        return []
    if needed:
        return [f"Step {number} is read from a plot that may answer {_steps(answered)}."]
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
            values = computed(step.numbers, solver)
            section = asked(number, step, values)
            if isinstance(step.response, Choose):
                section.ticked = step.response.right_choice(values)
            if step.response and (right := step.response.mark("", values).right):
                section.texts.append(labelled("Answer", filled(right, values, step.question)))
            _explain(section, step, values)
            section.plots += solver.plots(step.answer).values()
            paper.sections.append(section)
    return paper

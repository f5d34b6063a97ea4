"""From a lesson to its students' copy, with warnings of what that copy may still give away."""

import re
from dataclasses import replace
from pathlib import Path

from app import disk
from app.data.table_settings import TableData
from app.errors import LabError
from app.homework.printing.solving import Solver, plots_of
from app.homework.printing.spoilers import Spoilers
from app.lessons import SUFFIX, Lesson, Step
from app.lessons.answer_marking import StepMarker
from app.lessons.files import students_copy, toml_file
from app.lessons.fingerprints import fingerprints_of
from app.lessons.goal_probes import GoalProbes
from app.lessons.identity import identified
from app.lessons.privacy import with_views, without_unused_data
from app.lessons.responses.goals import Goal
from app.lessons.responses.questions import Choose
from app.lessons.stored_answers.homework_answers import steps_in_words
from app.lessons.text import markup
from app.lessons.text.recipes import computed, parse_recipes
from app.lessons.trimming import with_trimmed_tables

ASKS_NOTHING = "This step asks nothing."


def check_destination(path: Path) -> None:
    """A copy never replaces a lesson, whose answers would then be lost."""
    if path.suffix.lower() != SUFFIX:
        raise LabError(f"The name {path.name} must end in {SUFFIX}.")
    disk.check_writable(path)
    try:
        present = toml_file.read(path)
    except LabError:
        return  # there is no such file, or it is no lesson
    if "step" in present and students_copy.VERSION_KEY not in present:
        raise LabError(
            f"{path.name} is a lesson with its answers, which marking needs. "
            "Give the students' copy another name."
        )


def hand_out(lesson: Lesson, solver: Solver) -> bytes:
    """The file of the students' copy."""
    lesson.require_answers("be handed out again")
    written = identified(lesson.as_written or lesson)
    count = written.variant_count
    questions = []
    for number, step in enumerate(written.steps, 1):
        for variant in range(1, count + 1):
            with solver.working_on(number):
                questions.append(_question_alone(step.for_variant(variant), solver))
    trimmed = iter(with_trimmed_tables([step for step in questions if not _names_rows(step)]))
    questions = [step if _names_rows(step) else next(trimmed) for step in questions]
    by_step = [questions[start : start + count] for start in range(0, len(questions), count)]
    return students_copy.dumps(written.title, fingerprints_of(written), by_step)


def _question_alone(step: Step, solver: Solver) -> Step:
    """One variant of a step, with its numbers in its text, and only the data of its question."""
    if not step.ask:
        return Step(id=step.id, title=step.title, ask=ASKS_NOTHING)
    quoted = re.findall(r"\{(\w+)", " ".join((step.ask, *step.choices)))
    values = computed(parse_recipes(dict(step.recipes_for(quoted)), step.answer), solver)
    response = step.response
    if isinstance(response, Choose):
        choices = tuple(markup.with_numbers(text, values, step.question) for text in step.choices)
        response = replace(response, choices=choices)
    # A goal's recipes are not written, but they say which data the student can choose from.
    recipes = step.recipes_for(response.built_from if isinstance(response, Goal) else ())
    ask = markup.with_numbers(step.ask, values, step.question)
    step = replace(step, ask=ask, response=response, recipes=recipes, vary=(), vary_seed=False)
    return without_unused_data(with_views(step, step.question, step.question))


def _names_rows(step: Step) -> bool:
    """Whether its answer names rows or classes by their numbers, which trimming would change."""
    if not isinstance(step.response, Goal) or not step.question[TableData.own]:
        return False
    return bool(step.response.fields(step.question) & {TableData.added, TableData.drawn})


def warnings_of(lesson: Lesson, solver: Solver) -> list[str]:
    """Students can go back and change an answer, so a later step must not give it away.

    The first variant stands for all.
    """
    steps = lesson.for_variant(1).steps
    spoilers = Spoilers()
    warnings = []
    for number, step in enumerate(steps, 1):
        with solver.working_on(number):
            found = _warnings_of_kind(step)
            scatter = StepMarker(step, solver).scatter_warning
            unaltered = GoalProbes(step).computed_warning(solver)
            if step.ask:
                found += _spoilers_in(step, steps[: number - 1], spoilers, solver)
        warnings += [f"Step {number} {warning}" for warning in found]
        warnings += [f"Step {number}: {warning}" for warning in (unaltered, scatter) if warning]
    return warnings + _warnings_of_no_picture(steps)


def _warnings_of_no_picture(steps: tuple[Step, ...]) -> list[str]:
    covered = {number for number, step in enumerate(steps, 1) if step.ask and step.covered}
    if not covered:
        return []
    return [
        f"Students will see no picture in {steps_in_words(covered)}, since the question's view is "
        "also the answer's. To show it, tick “Keep the plot in sight while asking” in the editor, "
        "or write in_sight = true."
    ]


def _warnings_of_kind(step: Step) -> list[str]:
    if not step.ask:
        return [
            "asks nothing, so the students get only its title. "
            "To give them its text and its view, make these the question's."
        ]
    if not step.response:
        return ["takes no answer, so it earns no points."]
    if _names_rows(step):
        return ["lets the students choose or draw examples, so the copy holds its whole table."]
    return []


def _spoilers_in(
    step: Step, earlier: tuple[Step, ...], spoilers: Spoilers, solver: Solver
) -> list[str]:
    """What this step gives away. Its own answer is then noted in `spoilers`."""
    answered = {
        number
        for number, other in enumerate(earlier, 1)
        if other.ask and step.question == other.answer
        if other.answer != other.question or (other.covered and not step.covered)
    }
    hinted: set[int] = set()
    for plot in [] if step.covered else plots_of(step, solver, revealed=False):
        answered |= spoilers.shown_in(plot)
        hinted |= spoilers.resembled_in(plot)
        spoilers.note_printed(plot)
    values = computed(step.numbers, solver)
    quoted = spoilers.quoted_in(" ".join([step.ask, *step.choices]), values)
    answers = solver.plots(step.answer)
    found = {
        "starts from a view that shows the answer to": answered,
        "shows a curve much like the answer to": hinted - answered,
        "quotes a number from the answer to": quoted,
    }
    warnings = [f"{words} {steps_in_words(steps)}." for words, steps in found.items() if steps]
    if spoilers.has_printed_sketch(step, answers):
        warnings.append("asks for a sketch of a curve that has already been shown.")
    spoilers.note_revealed(len(earlier) + 1, step, values, answers)
    return warnings

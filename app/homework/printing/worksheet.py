"""What goes on a worksheet, and what goes in its key."""

import re
from dataclasses import replace

from app.homework.printing import picture_answers
from app.homework.printing.goal_search import solution
from app.homework.printing.paper import Blank, Entry, Paper, Section, uncaptioned
from app.homework.printing.solving import Solver, asked, named_values, place_of_choice, plots_of
from app.homework.printing.spoilers import Spoilers
from app.lessons import Lesson, Step
from app.lessons.answer_marking import StepMarker
from app.lessons.responses.goals import REACHED, Goal
from app.lessons.responses.questions import Describe, Estimate
from app.lessons.responses.sketches import Sketch
from app.lessons.stored_answers.homework_answers import steps_in_words
from app.lessons.text.bounds import Values
from app.lessons.text.markup import Span, filled, spans
from app.lessons.text.recipes import computed

LINES_FOR_WORDS = 4

_QUOTED_RESULT = re.compile(rf"\{{{REACHED}(:[^}}]*)?\}}")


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
        section.large_plots = step.in_sight
    elif not step.choices:
        section.lines = LINES_FOR_WORDS


def sheet(lesson: Lesson, solver: Solver) -> Paper:
    """A plot that answers an earlier question is left out, unless it is there to be read from."""
    lesson.require_answers("be printed as a worksheet")
    paper = Paper("Worksheet", lesson.title, lesson.variant, [], name="")
    spoilers = Spoilers()
    for number, step in enumerate(lesson.steps, 1):
        with solver.working_on(number):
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
    hinted: set[int] = set()
    needed = bool(step.ask) and (step.in_sight or step.on_picture)
    for plot in plots_of(step, solver, revealed=not step.ask):
        shown = spoilers.shown_in(plot)
        answered |= shown
        if shown and not needed:
            steps = steps_in_words(shown)
            section.remarks.append(
                f"The plot “{plot.title}” would answer {steps}, so see it in the lab."
            )
        else:
            section.plots.append(uncaptioned(plot))
            section.remarks += named_values(step.question, [plot])
            hinted |= spoilers.resembled_in(plot)
            spoilers.note_printed(plot)
    warnings = []
    if hinted := hinted - answered:
        warnings.append(
            f"Step {number} shows a curve much like the answer to {steps_in_words(hinted)}."
        )
    if answered and needed:
        use = "answered on" if step.on_picture else "read from"
        warnings.append(
            f"Step {number} is {use} a plot that may answer {steps_in_words(answered)}."
        )
    elif answered:
        steps = steps_in_words(answered)
        warnings.append(f"Step {number} is printed without a plot that would answer {steps}.")
    return warnings


def _text_warnings(lesson: Lesson, number: int, values: Values, spoilers: Spoilers) -> list[str]:
    """A text is never changed, since only its author can judge it."""
    step = lesson.steps[number - 1]
    text = " ".join([step.ask or step.explain, *step.choices])
    if answered := spoilers.quoted_in(text, values):
        return [f"Step {number} quotes a number from the answer to {steps_in_words(answered)}."]
    if not step.ask and any(earlier.ask for earlier in lesson.steps[:number]):
        return [
            f"Step {number} asks nothing, so its explanation is printed. "
            "Check that it answers no earlier question."
        ]
    return []


def key(lesson: Lesson, solver: Solver) -> Paper:
    lesson.require_answers("give a key")
    paper = Paper("Answer key", lesson.title, lesson.variant, [])
    for number, step in enumerate(lesson.steps, 1):
        with solver.working_on(number):
            paper.sections.append(_solved(number, step, solver))
    return paper


def _solved(number: int, step: Step, solver: Solver) -> Section:
    marker = StepMarker(step, solver)
    values = marker.values
    section = asked(number, step, values)
    if isinstance(step.response, Goal):
        _solve_goal(section, step.response, marker, solver)
        return section
    section.plots += plots_of(step, solver, revealed=True)
    if step.is_marked:
        right = marker.mark("").right
        if isinstance(step.response, Sketch):
            gap = f"{100 * step.response.within:.3g}% of the plot’s height"
            section.remarks.append(f"A sketch may be off by {gap}, on average.")
        section.ticked = place_of_choice(step, marker.right_text())
        section.entries.append(Entry(filled(right, values, step.question), "Answer"))
        if step.on_picture:
            section.plots[0] = picture_answers.with_right_answer(section.plots[0], marker)
    _explain(section, step, values)
    return section


def _solve_goal(section: Section, goal: Goal, marker: StepMarker, solver: Solver) -> None:
    step = marker.step
    text = solution(goal, marker)
    verdict = marker.mark(text)
    section.entries.append(Entry(spans(goal.named(verdict.right)), "Target"))
    if text:
        written = picture_answers.written_solution(goal, step.question, text)
        reached = filled(verdict.given, verdict.values, step.question)
        words = [Span(f"{written}. It reaches "), *reached, Span(".")]
        section.entries.append(Entry(words, "A solution"))
        step = replace(step, answer=goal.revealed(step.question, step.answer, text))
    else:
        section.remarks.append("No solution is shown. To check an answer, enter it in the lab.")
        step = replace(step, explain=_QUOTED_RESULT.sub("(the student’s result)", step.explain))
    section.plots += plots_of(step, solver, revealed=True)
    _explain(section, step, verdict.values)

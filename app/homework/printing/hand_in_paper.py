"""The PDF that a student hands in: the questions and the answers, with no verdict."""

from dataclasses import replace
from datetime import datetime

from app.errors import LabError
from app.homework.hand_in import ATTACHMENT_NAME, HAND_IN_KIND, HandIn, dumps
from app.homework.printing import picture_answers
from app.homework.printing.paper import Entry, Paper, Section, uncaptioned
from app.homework.printing.solving import Solver, asked, place_of_choice, plots_of
from app.lessons import Lesson, Step
from app.lessons.fingerprints import fingerprints_of
from app.lessons.responses.goals import Goal
from app.lessons.responses.questions import LETTERS, Estimate
from app.lessons.stored_answers.homework_answers import (
    open_steps,
    points_in_words,
    steps_in_words,
    why_unreadable,
)
from app.lessons.text.markup import Span
from app.plotting.plot import Plot

_UPLOAD = "Upload this very file. Its answers are attached as data, which a print or a scan loses."


def hand_in_of(lesson: Lesson, name: str, number: str, answers: tuple[str, ...]) -> HandIn:
    fingerprints = fingerprints_of(lesson)
    return HandIn(
        lesson_id=fingerprints.lesson_id,
        title=lesson.title,
        fingerprint=fingerprints.lesson,
        step_fingerprints=tuple(fingerprints.steps.values()),
        name=name,
        number=number,
        time=datetime.now().astimezone().replace(microsecond=0),
        answers=tuple(answers),
    )


def hand_in_paper(copy: Lesson, hand_in: HandIn, solver: Solver) -> Paper:
    """`copy` is the students' copy, in the variant of the student's number."""
    entries = [Entry([Span(hand_in.number)], "Student number")]
    if numbers := open_steps(copy, hand_in.answers):
        entries.append(Entry([Span(steps_in_words(numbers))], "Left open"))
    entries.append(Entry([Span(_UPLOAD, style="italic")]))
    sections = []
    for number, (step, text) in enumerate(zip(copy.steps, hand_in.answers, strict=True), 1):
        solver.begin(number)
        sections.append(_section(number, step, text, solver))
    return Paper(
        HAND_IN_KIND,
        copy.title,
        copy.variant,
        sections,
        name=hand_in.name,
        date=hand_in.written_time,
        entries=entries,
        attachment=(ATTACHMENT_NAME, dumps(hand_in)),
    )


def _section(number: int, step: Step, text: str, solver: Solver) -> Section:
    section = asked(number, step, {})
    if step.response is None:
        section.remarks.append("This step takes no answer.")
        return section
    section.title += f" ({points_in_words(step.points)})"
    section.ticked = place_of_choice(step, text)
    section.large_plots = False
    words = "none" if not text else "see the plot" if step.on_picture else text
    if section.ticked is not None:
        words = LETTERS[section.ticked]
    elif why_unreadable(step, text):
        section.remarks.append("This cannot be read as a number.")
    elif text and isinstance(step.response, Estimate) and step.response.percent:
        words = text.removesuffix("%") + "%"
    try:
        if text and isinstance(step.response, Goal):
            words = picture_answers.written_solution(step.response, step.question, text)
        if text and step.on_picture:
            section.plots += map(uncaptioned, _plots_with_answer(step, text, solver))
    except LabError as error:  # the answers are worth handing in all the same
        section.remarks.append(f"The plot could not be drawn. {error}")
    section.entries.append(Entry([Span(words)], "My answer"))
    return section


def _plots_with_answer(step: Step, text: str, solver: Solver) -> list[Plot]:
    if isinstance(step.response, Goal):
        plots = solver.plots(step.response.applied(step.question, text))
        return [replace(plot, subtitle="With my answer") for plot in plots.values()]
    plot = plots_of(step, solver, revealed=False)[0]
    return [picture_answers.with_try(plot, step, text, "My answer")]

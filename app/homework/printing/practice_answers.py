"""The export of practice answers, with their verdicts. It shows only what the student has seen."""

import datetime
from dataclasses import replace
from typing import NamedTuple

from app.errors import LabError
from app.homework.hand_in import PRACTICE_KIND
from app.homework.printing import picture_answers
from app.homework.printing.paper import Entry, Paper, Section, uncaptioned
from app.homework.printing.solving import Solver, asked, place_of_choice, plots_of
from app.lessons import Lesson, Step
from app.lessons.answer_marking import StepMarker
from app.lessons.responses.goals import Goal
from app.lessons.stored_answers.progress import Progress
from app.lessons.stored_answers.sheets import Answer, Earlier
from app.lessons.stored_answers.students import is_same_name
from app.lessons.text.markup import Span, filled, spans
from app.model.lab import Lab
from app.plotting.plot import Plot


class Try(NamedTuple):
    label: str
    text: str
    checked: bool


class Work(NamedTuple):
    """What the student did in one step."""

    answer: Answer
    lab: Lab | None
    reached: bool
    revealed: bool
    rewritten: tuple[Earlier, ...] = ()  # the answers to earlier wordings of the step


def work_done(lesson: Lesson, progress: Progress, index: int, revealed: bool) -> list[Work]:
    """`index` is the step on show, and `revealed` says whether its answer is."""
    places = range(len(lesson.steps))
    answers = [progress.answer(lesson.variant, place) for place in places]
    labs = [progress.lab(lesson.variant, place) for place in places]
    furthest = max(p for p in places if p == index or answers[p] != Answer() or labs[p])
    work = []
    for place, step in enumerate(lesson.steps):
        reached = place <= furthest
        passed = place < furthest or (place == index and revealed) or (reached and not step.ask)
        seen = answers[place].committed if step.response else passed
        rewritten = tuple(progress.rewritten(lesson.variant, place))
        work.append(Work(answers[place], labs[place], reached, seen, rewritten))
    return work


def signature(name: str, owner: str) -> str:
    """The name on a hand-in. It can be spelt anew, but it still says whose answers they are."""
    if not owner or is_same_name(name, owner):
        return name
    return f"{name} (answered as {owner})" if name else owner


def answers(lesson: Lesson, work: list[Work], name: str, solver: Solver) -> Paper:
    today = datetime.date.today().isoformat()
    paper = Paper(PRACTICE_KIND, lesson.title, lesson.variant, [], name, today)
    results = []
    for number, (step, done) in enumerate(zip(lesson.steps, work, strict=True), 1):
        solver.begin(number)
        right = None
        if done.reached:
            marker = StepMarker(step, solver)
            section = asked(number, step, marker.values)
            right = _add_answer(section, step, done.answer, marker)
            _add_plots(section, step, done, marker, solver)
        else:
            # A question that lies ahead may quote an answer, so its numbers stay blank.
            section = asked(number, step, dict.fromkeys(step.numbers, float("nan")))
            section.remarks.append("This step has not been reached.")
        section.remarks += [
            f"My answer to an earlier form of this question does not count: {each.answer}"
            for each in done.rewritten
        ]
        paper.sections.append(section)
        if step.response:
            results.append(right)
    if results:
        paper.entries.append(Entry([Span(_score(results))], "Score"))
    return paper


def _score(results: list[bool | None]) -> str:
    score = f"{results.count(True)} of {len(results)} at the first try"
    return f"{score}, with {results.count(None)} not marked" if None in results else score


def _tries(answer: Answer) -> list[Try]:
    """The first is the one that counts."""
    if not answer.first:
        return [Try("My answer", answer.text, answer.committed)]
    first = Try("First try", answer.first, True)
    second = Try("Second try", answer.text, answer.committed)
    return [first] if answer.text in ("", answer.first) else [first, second]


def _add_answer(section: Section, step: Step, answer: Answer, marker: StepMarker) -> bool | None:
    """Gives the verdict on the first try, if there is one."""
    if not step.response:
        section.remarks.append("This step takes no answer.")
        return None
    tries = _tries(answer)
    entries = [_try_entry(each, step, marker) for each in tries]
    if not step.is_marked and answer.committed and answer.correct is not None:
        entries[0] = entries[0]._replace(right=answer.correct)
        section.remarks.append("I marked this myself, against the model answer.")
    section.entries += entries
    section.ticked = place_of_choice(step, answer.counted)
    if answer.committed:
        verdict = marker.mark(answer.text)
        right = verdict.right if step.is_marked else step.model_answer
        label = "Right answer"
        if isinstance(step.response, Goal):
            label = "Target"
            right = step.response.named(right)
        lab = step.question if step.is_marked else step.answer
        words = spans(right) if step.on_picture else filled(right, verdict.values, lab)
        section.entries.append(Entry(words, label if step.is_marked else "Model answer"))
    elif tries[-1].text and not tries[-1].checked:
        section.remarks.append("This answer has not been checked.")
    if answer.seen:
        section.remarks.append("I had seen this question's answer before I started again.")
    return entries[0].right


def _try_entry(attempt: Try, step: Step, marker: StepMarker) -> Entry:
    verdict = marker.mark(attempt.text)
    if not attempt.text:
        words = [Span("none")]
    elif step.on_picture and not attempt.checked:  # the words for it may tell how good it is
        words = [Span("see the plot")]
    elif isinstance(step.response, Goal) and verdict.readable:
        words = spans(step.response.named(verdict.given))
    elif step.choices:
        words = filled(verdict.given, verdict.values, step.question)
    else:
        words = spans(verdict.given)
    return Entry(words, attempt.label, verdict.correct if attempt.checked else None)


def _add_plots(
    section: Section, step: Step, done: Work, marker: StepMarker, solver: Solver
) -> None:
    if step.covered and not done.revealed:
        return
    try:
        if isinstance(step.response, Goal):
            plots = _plots_of_goal(step, step.response, done.answer, solver)
        elif step.on_picture:
            plots = _plots_with_tries(step, done, marker, solver)
        else:
            lab = done.lab or (step.answer if done.revealed else step.question)
            plots = list(solver.plots(lab).values())
    except LabError as error:  # the answers are worth handing in all the same
        section.remarks.append(f"The plots could not be drawn. {error}")
        return
    if done.lab and not step.on_picture:
        section.remarks.append(
            "The plots show my own changes. The text's numbers are for the lesson's settings."
        )
    section.plots += plots if done.revealed else map(uncaptioned, plots)


def _plots_of_goal(step: Step, goal: Goal, answer: Answer, solver: Solver) -> list[Plot]:
    """The question's plots, as each try left them."""
    plots = []
    for attempt in _tries(answer):
        lab = goal.applied(step.question, attempt.text) if attempt.text else step.question
        settings = picture_answers.written_settings(goal, lab)
        subtitle = ". ".join(filter(None, [attempt.label, settings])) if attempt.text else ""
        plots += [replace(plot, subtitle=subtitle) for plot in solver.plots(lab).values()]
    return plots


def _plots_with_tries(step: Step, done: Work, marker: StepMarker, solver: Solver) -> list[Plot]:
    """The plot of a pick or a sketch once for each try, and then the step's other plots."""
    plot, *others = plots_of(step, solver, revealed=done.revealed)
    if done.revealed:
        plot = picture_answers.with_right_answer(plot, marker)
    tried = [
        picture_answers.with_try(plot, step, attempt.text, attempt.label)
        for attempt in _tries(done.answer)
    ]
    return [*tried, *others]

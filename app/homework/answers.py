"""What a student hands in. It shows nothing that the student has not yet seen."""

import datetime
from typing import NamedTuple

from app.errors import LabError
from app.homework.paper import Paper, Section, labelled, uncaptioned
from app.homework.solving import Solver, asked
from app.lessons import Lesson, Step
from app.lessons.markup import Span, filled, spans
from app.lessons.progress import Progress
from app.lessons.questions import Values
from app.lessons.recipes import computed
from app.lessons.sheets import Answer, Earlier
from app.lessons.students import is_same_name
from app.model.lab import Lab

_VERDICTS = {True: " ✓ right", False: " ✗ wrong", None: ""}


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
    paper = Paper("My answers", lesson.title, lesson.variant, [], name, today)
    for number, (step, done) in enumerate(zip(lesson.steps, work, strict=True), 1):
        solver.begin(number)
        values = computed(step.numbers, solver) if done.reached else {}
        # A question that lies ahead may quote an answer, so its numbers stay blank.
        values = dict.fromkeys(step.numbers, float("nan")) | values
        section = asked(number, step, values)
        if done.reached:
            _add_answer(section, step, done.answer, values)
            _add_plots(section, step, done, solver)
        else:
            section.remarks.append("This step has not been reached.")
        section.remarks += [
            f"My answer to an earlier form of this question does not count: {each.answer}"
            for each in done.rewritten
        ]
        paper.sections.append(section)
    return paper


def _add_answer(section: Section, step: Step, answer: Answer, values: Values) -> None:
    if not step.response:
        section.remarks.append("This step takes no answer.")
        return
    given, right, correct = step.response.mark(answer.text, values)
    words = filled(given, values, step.question) if step.choices else spans(given)
    verdict = Span(_VERDICTS[correct if answer.committed else None], style="bold")
    section.ticked = int(answer.text) if step.choices and given else None
    section.texts.append(labelled("My answer", [*(words or [Span("none")]), verdict]))
    if answer.committed and right:
        section.texts.append(labelled("Right answer", filled(right, values, step.question)))
    elif answer.text and not answer.committed:
        section.remarks.append("This answer has not been committed with Reveal.")


def _add_plots(section: Section, step: Step, done: Work, solver: Solver) -> None:
    if step.covered and not done.revealed:
        return
    try:
        plots = solver.plots(done.lab or (step.answer if done.revealed else step.question))
    except LabError as error:  # the answers are worth handing in all the same
        section.remarks.append(f"The plots could not be drawn. {error}")
    else:
        if done.lab:
            section.remarks.append(
                "The plots show my own changes. The text's numbers are for the lesson's settings."
            )
        section.plots += plots.values() if done.revealed else map(uncaptioned, plots.values())

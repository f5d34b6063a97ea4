"""A lesson that is being written. Its steps may have mistakes, and every change can be undone."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from app.errors import LabError
from app.lessons.identity import identified, new_id
from app.lessons.model import Lesson, Step, checked
from app.lessons.privacy import without_unused_data
from app.lessons.responses.goals import Goal
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint
from app.lessons.responses.questions import Choose, Estimate, read_number
from app.lessons.responses.sketches import Sketch
from app.lessons.step_faults import VARIANTS_TRIED, faults, varied_beside_fixed_answer
from app.lessons.step_views import with_goals_controls
from app.lessons.trimming import with_trimmed_tables
from app.limits import MAX_ADDED_POINTS, MAX_LESSON_STEPS, MAX_LESSON_TEXT
from app.model.history import DEPTH
from app.words import with_and

SAME_ANSWER = "It is right in every variant"  # the label of a tick box


class Review(NamedTuple):
    step: Step | None  # as a file would hold it, unless it has a mistake
    mistake: str = ""


def _without_unused_numbers(step: Step) -> Step:
    texts = " ".join((step.title, *step.texts))
    used = set(re.findall(r"\{ *([\w.-]+)", texts))
    return replace(step, recipes=step.recipes_for(used | step.numbers_for_marking))


def _check_right_answer(step: Step) -> None:
    """Name, in the editor's words, what is wrong with a right answer that was typed or chosen."""
    typed = step.response.numbers_named if step.response else set()
    if isinstance(step.response, Goal):
        typed -= step.response.built_from
    for text in sorted(typed - dict(step.recipes).keys()):
        if re.match(r"\W*\d", text):
            read_number(text)  # it raises, since the box holds no number
    if (varied := varied_beside_fixed_answer(step)) and not step.same_answer:
        cure = "Press Pick… to compute it"
        if isinstance(step.response, Choose | PickCurve):
            cure = "Vary nothing"
        raise LabError(
            f"The right answer is fixed, but the variants change {with_and(varied)}. {cure}, or "
            f"tick “{SAME_ANSWER}”."
        )


def _next_to_fill_in(step: Step) -> str:
    """What the answer's form still lacks, in the editor's words."""
    match step.response:
        case Estimate(right=""):
            return "Type the right answer, or pick it from the list."
        case Choose(choices) if len(choices) < 2:
            return "Type at least two choices, one on each line."
        case Choose(right=0):
            return "Select the right choice."
        case Goal(recipe=""):
            return "Press Pick… beside Number, and choose the number that counts."
        case Goal(at_most=None, at_least=None):
            return "Give the goal a bound, under At most or At least."
        case Goal(may_set=(), may_add=0):
            return "Tick what the student may change, or let them add points."
        case Goal(may_add=count) if not 0 <= count <= MAX_ADDED_POINTS:
            return f"Type how many points may be added, up to {MAX_ADDED_POINTS}."
    return _lacking_on_plot(step)


def _lacking_on_plot(step: Step) -> str:
    match step.response:
        case PickPlace(x=None, y=None) | PickPoint(x=None, y=None):
            return "Set the right answer by a click, or fill in Across or Up."
        case PickCurve(among) if len(among) < 2:
            return "Set the right answer by a click, or tick at least two curves."
        case PickCurve(right=0):
            return "Choose the right curve."
        case Sketch(curve=""):
            return "Choose the curve to sketch. The answer's view must show it."
        case Sketch(within=gap) if not 0 < gap < 0.5:
            return "Under Within, type a share of the plot's height below 50%, such as 8%."
    return ""


def _with_hints_following_choices(step: Step, before: Step) -> Step:
    """When a line is added or deleted, a choice's hint goes where the choice has gone."""
    old, new = before.choices, step.choices
    if not old or not new or len(old) == len(new):
        return step
    reworded = [text for text in new if text not in old]
    keys: dict[str, str | None] = {}
    for number, text in enumerate(old, 1):
        found = [text] if text in new else get_close_matches(text, reworded, n=1)
        keys[str(number)] = str(new.index(found[0]) + 1) if found else None
    moved = {key: text for was, text in step.hints if (key := keys.get(was, was))}
    return replace(step, hints=tuple(moved.items()))


@lru_cache(maxsize=2 * MAX_LESSON_STEPS)
def review(step: Step) -> Review:
    if max(map(len, step.texts)) > MAX_LESSON_TEXT:
        return Review(None, f"A text may have {MAX_LESSON_TEXT:,} characters. Split the step.")
    if lacking := _next_to_fill_in(step):
        return Review(None, lacking)
    where = ""
    try:
        _check_right_answer(step)
        step = without_unused_data(checked(_without_unused_numbers(step)))
        if found := faults(step):
            return Review(None, found[0])
        longest = max((len(values) for _, values in step.vary), default=0)
        for variant in range(1, min(longest, VARIANTS_TRIED) + 1):
            where = f"In variant {variant}: "
            _ = step.for_variant(variant).numbers  # parsing the recipes may raise
    except LabError as error:
        return Review(None, f"{where}{error}")
    return Review(step)


class EditedLesson:
    def __init__(self, lesson: Lesson, index: int = 0) -> None:
        lesson.require_answers("be edited")
        written = identified(lesson.as_written or lesson)
        steps = tuple(replace(step, notices=()) for step in written.steps)
        self.lesson = Lesson(
            written.title,
            steps,
            id=written.id,
            learnt=written.learnt,
            variant_count=written.variant_count,
        )
        self.index = index
        self.past: list[tuple[Lesson, int]] = []
        self.future: list[tuple[Lesson, int]] = []
        self._typing: object = None

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    def _record(self, lesson: Lesson, index: int, typing: object = None) -> None:
        """Changes that follow each other in one box are undone together."""
        if lesson != self.lesson:
            if typing is None or typing != self._typing:
                self.past = [*self.past, (self.lesson, self.index)][-DEPTH:]
            self.future = []
            self._typing = typing
        self.lesson = lesson
        self.index = index

    def _splice(self, start: int, stop: int, *new: Step) -> Lesson:
        steps = self.lesson.steps
        return replace(self.lesson, steps=(*steps[:start], *new, *steps[stop:]))

    def make_new_lesson(self) -> None:
        """Give it a new id, which undo leaves alone. No stored answer then belongs to it."""
        lesson_id = new_id()
        self.lesson = replace(self.lesson, id=lesson_id)
        for states in (self.past, self.future):
            states[:] = [(replace(lesson, id=lesson_id), index) for lesson, index in states]

    def rename(self, title: str) -> None:
        self._record(replace(self.lesson, title=title), self.index, "lesson")

    def set_learnt(self, lines: tuple[str, ...]) -> None:
        self._record(replace(self.lesson, learnt=lines), self.index, "learnt")

    def set_variant_count(self, count: int) -> None:
        self._record(replace(self.lesson, variant_count=count), self.index, "variant count")

    def change(self, changes: dict[str, Any], box: object = None) -> None:
        step = replace(self.step, **changes)
        step = with_goals_controls(_with_hints_following_choices(step, self.step), self.step)
        if (step.vary, step.vary_seed) != (self.step.vary, self.step.vary_seed):
            step = replace(step, same_answer=False)  # it was said of other variants
        lesson = self._splice(self.index, self.index + 1, step)
        self._record(lesson, self.index, None if box is None else (self.index, box))

    def add(self, step: Step) -> None:
        """It goes after the chosen step. Even a copy is a step of its own, with a new id."""
        step = replace(step, id=new_id())
        self._record(self._splice(self.index + 1, self.index + 1, step), self.index + 1)

    def take(self, steps: Sequence[Step]) -> None:
        """Put steps of other lessons after the chosen one, or in place of a lone, unwritten one.

        Each holds both of its views whole, so it needs none of the steps that came before it.
        """
        new = [replace(step, id=new_id(), notices=()) for step in steps]
        is_unwritten = not (self.step.title or any(self.step.texts) or self.step.response)
        start = 0 if is_unwritten and len(self.lesson.steps) == 1 else self.index + 1
        self._record(self._splice(start, self.index + 1, *new), start + len(new) - 1)

    def delete(self) -> None:
        if (count := len(self.lesson.steps)) > 1:
            self._record(self._splice(self.index, self.index + 1), min(self.index, count - 2))

    def move(self, direction: int) -> None:
        target = self.index + direction
        steps = self.lesson.steps
        if 0 <= target < len(steps):
            first = min(self.index, target)
            self._record(self._splice(first, first + 2, steps[first + 1], steps[first]), target)

    def undo(self) -> None:
        self._restore(self.past, self.future)

    def redo(self) -> None:
        self._restore(self.future, self.past)

    def _restore(self, source: list[tuple[Lesson, int]], other: list[tuple[Lesson, int]]) -> None:
        if source:
            other.append((self.lesson, self.index))
            self.lesson, self.index = source.pop()
            self._typing = None

    def finished(self) -> Lesson:
        """The lesson to play or save. A mistake raises a LabError, and its step is chosen."""
        steps = []
        for index, (step, mistake) in enumerate(map(review, self.lesson.steps)):
            if step is None:
                self.index = index
                raise LabError(f"Mend step {index + 1} first. {mistake}")
            steps.append(step)
        if any(len(line) > MAX_LESSON_TEXT for line in self.lesson.learnt):
            raise LabError(f"A line of the last page may have {MAX_LESSON_TEXT:,} characters.")
        title = self.lesson.title.strip() or "Untitled lesson"
        return replace(self.lesson, title=title, steps=with_trimmed_tables(steps))

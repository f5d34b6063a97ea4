"""Computes the verdicts on a class's answers, one variant after another."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from app.errors import LabError
from app.lessons import Lesson
from app.lessons.answer_marking import StepMarker, Verdict
from app.running.experiment import Computed


class AnswerToMark(NamedTuple):
    """All that a verdict depends on. Students who give the same answer share one."""

    variant: int
    place: int
    text: str


Verdicts = dict[AnswerToMark, Verdict]


def verdicts_on(
    answers: Iterable[AnswerToMark], lesson: Lesson, on_step: Callable[[], None]
) -> Iterator[tuple[AnswerToMark, Verdict]]:
    """A variant's results are computed once, and dropped before the next variant begins."""
    for variant, of_variant in groupby(sorted(answers), lambda answer: answer.variant):
        computed = Computed(on_step=on_step)
        for place, of_step in groupby(of_variant, lambda answer: answer.place):
            marker = StepMarker(lesson.steps[place].for_variant(variant), computed)
            yield from _verdicts_of_step(marker, of_step)


def _verdicts_of_step(
    marker: StepMarker, answers: Iterable[AnswerToMark]
) -> Iterator[tuple[AnswerToMark, Verdict]]:
    """A mistake in the lesson leaves this step's answers open, and stops nothing else."""
    failure = ""
    try:
        marker.mark("")  # this computes what all the answers share
    except LabError as error:
        failure = str(error)
    for answer in answers:
        try:
            yield answer, _failed(failure) if failure else marker.mark(answer.text)
        except LabError as error:
            yield answer, _failed(str(error))


def _failed(cause: str) -> Verdict:
    return Verdict("", "", None, failure=cause)

"""A student's score in a lesson: the questions that were right at the first try."""

from typing import NamedTuple

from app.lessons.model import Lesson
from app.lessons.stored_answers.progress import Progress
from app.lessons.stored_answers.sheets import Outcome


class Score(NamedTuple):
    results: dict[int, Outcome]  # by the place of each step that takes an answer
    repeated: int  # how many of them had been seen before Start again

    def count(self, result: Outcome) -> int:
        return list(self.results.values()).count(result)

    @property
    def is_done(self) -> bool:
        return not self.count(Outcome.OPEN)

    @property
    def words(self) -> str:
        return f"{self.count(Outcome.RIGHT)} of {len(self.results)}"


def score_of(lesson: Lesson, progress: Progress, variant: int) -> Score:
    places = [place for place, step in enumerate(lesson.steps) if step.response]
    answers = {place: progress.answer(variant, place) for place in places}
    return Score(
        results={place: answer.result for place, answer in answers.items()},
        repeated=sum(answer.seen for answer in answers.values()),
    )

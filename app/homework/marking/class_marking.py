"""The marking of a class: its hand-ins, the lab's verdicts, and the lecturer's own decisions.

The variant and the right answers come from the lecturer's lesson and the student number alone.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from app.errors import LabError
from app.homework.marking import saved_marking
from app.homework.marking.class_rows import HandMark, Listed, Question, Row, cell_of, written_points
from app.homework.marking.class_verdicts import AnswerToMark, verdicts_on
from app.homework.marking.collecting import Collection, Problem, Received
from app.homework.marking.saved_marking import ChosenHandIn, Decisions, Gathered
from app.lessons import Lesson, Step
from app.lessons.files.students_copy import answer_as_written
from app.lessons.identity import digest
from app.lessons.responses.questions import Choose
from app.lessons.stored_answers.student_numbers import normalised, variant_of
from app.words import isolated, with_and


class MarkingProgress(NamedTuple):
    done: int
    total: int
    text: str


class Marking:
    def __init__(self, lesson: Lesson, folder: Path | None = None, *, save: bool = True) -> None:
        """It goes on from the marking that is saved in `folder`, and saves every change there."""
        lesson.require_answers("be marked from")
        self.lesson = lesson.for_variant(0)
        self.questions = [
            Question(place, step, step.points)
            for place, step in enumerate(self.lesson.steps)
            if step.response
        ]
        self._folder = folder if save else None
        self._decisions = saved_marking.read_decisions(folder) if folder else Decisions()
        self._gathered = saved_marking.read_gathered(folder, self.lesson) if folder else Gathered()
        self.rows = self._rows_of(self._gathered)

    @property
    def source(self) -> Path | None:
        return Path(self._gathered.source) if self._gathered.source else None

    @property
    def problems(self) -> list[Problem]:
        return list(self._gathered.problems)

    @property
    def most_points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def open_marks(self) -> int:
        return sum(row.open_marks for row in self.rows)

    @property
    def needs_computing(self) -> bool:
        return not self._answers_in(self._gathered.received) <= self._gathered.verdicts.keys()

    def row(self, key: str) -> Row:
        return next(row for row in self.rows if row.key == key)

    def mark(
        self,
        source: Path | None,
        on_step: Callable[[], None] = lambda: None,
        *,
        only_its_students: bool = False,
    ) -> Iterator[MarkingProgress]:
        """Add the hand-ins of a folder or zip. Nothing changes unless this is run to its end.

        `on_step` is called during long computations, and may raise to stop them.
        """
        records: list[Received | Problem] = []
        gathered = self._gathered
        if source:
            files = Collection(source, self.lesson)
            for done, found in enumerate(files, 1):
                records += found
                yield MarkingProgress(done, len(files), "Reading the hand-ins")
            name = str(source.resolve())
            others = {each: its for each, its in gathered.problems.items() if its != name}
            gathered = replace(gathered, problems=others, source=name)
        if only_its_students:
            keys = {_key_of(each) for each in records if isinstance(each, Received)}
            received = tuple(each for each in gathered.received if _key_of(each) in keys)
            gathered = replace(gathered, received=received, problems={})
        yield from self._compute(_with_records(gathered, records), on_step)

    def add(self, records: Iterable[Received | Problem]) -> Iterator[MarkingProgress]:
        """As `mark`, for files that have been read."""
        return self._compute(_with_records(self._gathered, records), lambda: None)

    def give(self, key: str, place: int, points: float | None) -> None:
        """Mark the answer that now counts by hand, or take that mark back with None."""
        row = self.row(key)
        cell = next(cell for cell in row.cells if cell.question.place == place)
        most = cell.question.points
        if points is not None and not 0 <= points <= most:
            raise LabError(f"{cell.question.label} takes from 0 to {written_points(most)} points.")
        decisions = self._latest_decisions()
        by_answer = dict(decisions.marks.get((key, place), {}))
        if points is None:
            by_answer.pop(digest(cell.answer), None)
        else:
            by_answer[digest(cell.answer)] = HandMark(points, most)
        self._decide(replace(decisions, marks=decisions.marks | {(key, place): by_answer}), row)

    def choose(self, key: str, received: Received) -> None:
        """Say which of a student's hand-ins counts."""
        row = self.row(key)
        choice = ChosenHandIn(_digest_of(received), [_digest_of(each) for each in row.hand_ins])
        decisions = self._latest_decisions()
        self._decide(replace(decisions, choices=decisions.choices | {key: choice}), row)

    def remove(self, key: str) -> None:
        """Drop a student's hand-ins. Their marks by hand count again if they are added again."""
        others = tuple(each for each in self._gathered.received if _key_of(each) != key)
        self._keep(replace(self._gathered, received=others))

    def dismiss(self, problem: Problem) -> None:
        others = {each: its for each, its in self._gathered.problems.items() if each != problem}
        self._keep(replace(self._gathered, problems=others))

    def listed(self) -> list[Listed]:
        """All that needs the lecturer's eye, but for words that have not been read yet."""
        found = [Listed(_subject_of(problem), problem.cause) for problem in self.problems]
        for row in self.rows:
            student = f"{row.number} {isolated(row.name)}".strip()
            if row.must_choose:
                found.append(Listed(student, _several_hand_ins(row), row.key))
            found += [
                Listed(f"{student}, {cell.question.label.lower()}", cell.note, row.key)
                for cell in row.cells
                if cell.note
            ]
        return found

    def _variant_of(self, received: Received) -> int:
        return variant_of(received.hand_in.number, self.lesson.variant_count)

    def _answers_in(self, received: Iterable[Received]) -> set[AnswerToMark]:
        return {answer for each in received for answer in self._answers_of(each)}

    def _answers_of(self, received: Received) -> list[AnswerToMark]:
        variant = self._variant_of(received)
        texts = received.hand_in.answers
        return [
            AnswerToMark(variant, place, _as_written(step, variant, texts[place]))
            for place, step, _ in self.questions
        ]

    def _compute(
        self, gathered: Gathered, on_step: Callable[[], None]
    ) -> Iterator[MarkingProgress]:
        answers = self._answers_in(gathered.received)
        verdicts = {
            answer: verdict
            for answer, verdict in gathered.verdicts.items()
            if answer in answers and not verdict.failure
        }
        missing = answers - verdicts.keys()
        for done, (answer, verdict) in enumerate(verdicts_on(missing, self.lesson, on_step), 1):
            verdicts[answer] = verdict
            yield MarkingProgress(done, len(missing), "Marking the answers")
        self._keep(replace(gathered, verdicts=verdicts))

    def _keep(self, gathered: Gathered) -> None:
        if self._folder:
            saved_marking.write_gathered(self._folder, gathered, self.lesson)
        self.rows = self._rows_of(gathered)
        self._gathered = gathered

    def _latest_decisions(self) -> Decisions:
        """Another window may have added to them."""
        return saved_marking.read_decisions(self._folder) if self._folder else self._decisions

    def _decide(self, decisions: Decisions, row: Row) -> None:
        """A decision that cannot be saved is not taken."""
        if self._folder:
            saved_marking.write_decisions(self._folder, decisions)
        self._decisions = decisions
        index = [each.key for each in self.rows].index(row.key)
        self.rows[index] = self._row_of(row.key, row.hand_ins, self._gathered)

    def _rows_of(self, gathered: Gathered) -> list[Row]:
        by_student = defaultdict(list)
        for each in sorted(gathered.received, key=lambda each: each.hand_in.time):
            by_student[_key_of(each)].append(each)
        keys = sorted(by_student, key=lambda key: (len(key), key))  # 9 comes before 10
        return [self._row_of(key, tuple(by_student[key]), gathered) for key in keys]

    def _row_of(self, key: str, hand_ins: tuple[Received, ...], gathered: Gathered) -> Row:
        received, must_choose = _counting(hand_ins, self._decisions.choices.get(key))
        cells = []
        for question, answer in zip(self.questions, self._answers_of(received), strict=True):
            hand_marks = self._decisions.marks.get((key, question.place), {})
            cells.append(cell_of(question, answer.text, gathered.verdicts.get(answer), hand_marks))
        return Row(key, self._variant_of(received), received, hand_ins, must_choose, tuple(cells))


def _as_written(step: Step, variant: int, text: str) -> str:
    """Only the choices are put in order, which is much quicker than making the whole variant."""
    if not isinstance(step.response, Choose):
        return text
    return answer_as_written(replace(step, response=step.response.for_variant(variant)), text)


def _key_of(received: Received) -> str:
    return normalised(received.hand_in.number)


def _digest_of(received: Received) -> str:
    given = received.hand_in
    return digest(given.name, given.number, given.time.isoformat(), given.answers)


def _with_records(gathered: Gathered, records: Iterable[Received | Problem]) -> Gathered:
    """A hand-in that is there already only takes its new path."""
    received = {_digest_of(each): each for each in gathered.received}
    problems = dict(gathered.problems)
    for record in records:
        if isinstance(record, Received):
            received[_digest_of(record)] = record
        else:
            problems[replace(record, hand_in=None)] = gathered.source
    return replace(gathered, received=tuple(received.values()), problems=problems)


def _counting(hand_ins: tuple[Received, ...], choice: ChosenHandIn | None) -> tuple[Received, bool]:
    """The chosen hand-in or else the latest, and whether the lecturer has yet to choose."""
    if len(hand_ins) == 1:
        return hand_ins[0], False
    by_digest = {_digest_of(each): each for each in hand_ins}
    if choice is None or choice.chosen not in by_digest:
        return hand_ins[-1], True
    return by_digest[choice.chosen], not by_digest.keys() <= set(choice.among)


def _subject_of(problem: Problem) -> str:
    student = f"{problem.number} {isolated(problem.name)}".strip()
    return f"{isolated(problem.path)} ({student})" if student else problem.path


def _several_hand_ins(row: Row) -> str:
    def described(each: Received) -> str:
        name = isolated(each.hand_in.name)
        return f"{isolated(each.path)} ({name}, {each.hand_in.written_time})"

    files = with_and([described(each) for each in row.hand_ins])
    return (
        f"This student number has {len(row.hand_ins)} different hand-ins: {files}. "
        f"{row.differences} Until you choose, {described(row.received)} counts."
    )

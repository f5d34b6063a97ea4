"""What Check does: it marks a try, and offers a second one or makes the answer final."""

from collections.abc import Callable, Hashable

from app.lessons import Step
from app.lessons.responses.questions import Estimate
from app.lessons.stored_answers.sheets import Outcome
from app.running.experiment import Request
from app.running.scheduler import Scheduler
from ui.document import Document
from ui.lessons.answer_keeper import AnswerKeeper
from ui.lessons.pending_verdict import PendingVerdict

_ANSWER_FIRST = "Answer first, or press Check again to go on without an answer."
_SAME_AGAIN = "That is your first answer. Change it, or check it again to see the right one."
_PICTURE_IS_BACK = "The question's own picture is back, and nothing is locked. Check your answer."


class Checker:
    def __init__(
        self,
        keeper: AnswerKeeper,
        document: Document,
        scheduler: Scheduler,
        *,
        reveal: Callable[[], None],
        restore_picture: Callable[[], None],
    ) -> None:
        self._keeper = keeper
        self._document = document
        self._scheduler = scheduler
        self._reveal = reveal
        self._restore_picture = restore_picture
        self._reminded: tuple[Step | None, str] = None, ""  # a step, and the doubt raised there
        self._checked: str | None = None  # a try that waits for the numbers
        self._verdicts: dict[int, PendingVerdict] = {}  # by the step's place
        document.jumped.connect(self._stop_waiting)

    @property
    def is_waiting(self) -> bool:
        """Whether Check has been pressed, and the verdict is still being computed."""
        return self._keeper.answer_is_open and self._checked == self._keeper.answer_text

    def _stop_waiting(self) -> None:
        self._checked = None

    def _pending(self, place: int, text: str) -> PendingVerdict:
        assert self._keeper.lesson
        step = self._keeper.lesson.steps[place]
        known = self._verdicts.get(place)
        if known is None or known.step is not step or known.text != text:
            known = self._verdicts[place] = PendingVerdict(step, text, self._scheduler)
        return known

    @property
    def on_show(self) -> PendingVerdict:
        """The verdict on the latest try that has been checked in the step on show."""
        keeper = self._keeper
        is_latest = self.is_waiting or keeper.answer.committed
        return self._pending(keeper.index, keeper.answer_text if is_latest else keeper.answer.first)

    def _needed(self) -> dict[int, PendingVerdict]:
        """The last page also marks the answers that were stored with no verdict."""
        keeper = self._keeper
        if not (lesson := keeper.lesson) or keeper.is_homework:
            return {}
        results = keeper.score.results if keeper.on_last_page else {}
        needed = {
            place: self._pending(place, keeper.progress.answer(lesson.variant, place).text)
            for place, result in results.items()
            if result is Outcome.UNMARKED and lesson.steps[place].is_marked
        }
        return needed | {keeper.index: self.on_show}

    def wanted(self) -> dict[Hashable, Request]:
        wanted = (each.wanted() for each in self._needed().values())
        return {name: request for each in wanted for name, request in each.items()}

    def check(self) -> None:
        keeper = self._keeper
        step = keeper.step
        if step is None or self.is_waiting or keeper.catch_up():
            return
        keeper.keep()
        text = keeper.answer.text
        if not keeper.answer_is_open or (keeper.presenting and not text):
            self._reveal()
        elif text and keeper.picture_changed:
            self._restore_picture()
            self._document.inform(_PICTURE_IS_BACK, "warning")
        else:
            with self._document.reporting_errors():
                if not self._remind_once(step):
                    self._begin(step, text)

    def _begin(self, step: Step, text: str) -> None:
        if not text:
            self.give_up()
        elif not step.is_marked:
            self._conclude(correct=None)
        else:
            self._checked = text
            self._document.inform("")
            if (correct := self.on_show.verdict.correct) is not None:
                self._conclude(correct=correct)
            else:
                self._scheduler.edited()  # so that the numbers are computed even after Stop
                self._keeper.changed.emit()

    def _remind_once(self, step: Step) -> bool:
        """Query a missing or doubtful answer, but not twice. Returns whether it was queried."""
        answer = self._keeper.answer
        doubt = ""
        if not answer.text:
            doubt = _ANSWER_FIRST
        elif answer.text == answer.first:
            doubt = "" if self._keeper.presenting else _SAME_AGAIN
        elif isinstance(step.response, Estimate):
            doubt = step.response.doubt(answer.text)
            doubt = doubt and f"{doubt} Or press Check again to keep it."
        last_step, last_doubt = self._reminded
        if not doubt or (step is last_step and doubt == last_doubt):
            return False
        self._reminded = step, doubt
        self._document.inform(doubt)
        return True

    def take_results(self) -> None:
        """Called before each frame. A stored verdict follows a right answer that was mended."""
        keeper = self._keeper
        if self.is_waiting:
            pending = self.on_show
            correct = pending.verdict.correct
            if correct is not None or not (pending.is_computing or self._scheduler.dragging):
                self._conclude(correct=correct)
            return
        for place, pending in self._needed().items():
            assert keeper.lesson
            answer = keeper.progress.answer(keeper.lesson.variant, place)
            if answer.committed and pending.step.response:
                correct = pending.verdict.correct if answer.text else False
                if correct not in (None, answer.correct):
                    keeper.give(answer._replace(correct=correct), place)

    def _conclude(self, *, correct: bool | None) -> None:
        keeper = self._keeper
        answer = keeper.answer
        self._checked = None
        if correct is False and not answer.first:
            keeper.give(answer._replace(first=answer.text))
            keeper.changed.emit()
        else:
            keeper.give(answer._replace(committed=True, correct=correct))
            self._reveal()

    def give_up(self) -> None:
        """Show the right answer now. A try that waits for its numbers is marked when they come."""
        keeper = self._keeper
        was_waiting = self.is_waiting
        if keeper.catch_up():
            return
        answer = keeper.answer
        if was_waiting:
            keeper.give(answer._replace(committed=True))
        elif answer.first or not keeper.presenting:
            keeper.give(answer._replace(text=answer.first, committed=True, correct=False))
        self._reveal()

    def mark_own_words(self, *, correct: bool) -> None:
        self._keeper.give(self._keeper.answer._replace(correct=correct))
        self._keeper.changed.emit()

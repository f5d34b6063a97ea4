"""The result of Check, with a hint or with the right answer and its explanation."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from app.lessons import Step
from app.lessons.answer_marking import Verdict
from app.lessons.responses.goals import Goal
from app.lessons.responses.picks import PickPoint
from app.lessons.responses.questions import Describe
from app.lessons.stored_answers.sheets import Answer, Outcome
from app.lessons.text.markup import Span, filled, spans
from app.scenes.navigation import scene_of
from ui.appearance import Appearance
from ui.dialogs.manual_page import show_manual_page
from ui.document import Document
from ui.lessons.lesson_player import LessonPlayer
from ui.lessons.result_sign import ResultSign
from ui.lessons.rich_text import RichText
from ui.theme import GAP, MARGIN, Style, styled
from ui.widgets import Text, button, column, row

_PLAIN_HINT = "Look again, and change your answer."
_SOLUTION_SHOWN = "The plot now shows a solution."
_LOOKS: dict[Outcome, tuple[Style, Style]] = {  # of the box, and of its heading
    Outcome.RIGHT: ("good", "good-verdict"),
    Outcome.SECOND_TRY: ("good", "good-verdict"),
    Outcome.WRONG: ("bad", "bad-verdict"),
}


def _labelled(label: str, text: list[Span]) -> list[Span]:
    return [Span(f"{label}: ", style="bold"), *text] if text else []


def _labels(step: Step) -> tuple[str, str]:
    """What to call the student's answer, and the right one."""
    if isinstance(step.response, Goal):
        return step.response.name or "You reached", "Goal"
    return "Yours" if step.on_picture else "You said", "Answer"


def _right_answer(step: Step, answer: Answer, verdict: Verdict) -> str:
    """Nothing, where it would only repeat what the student chose or picked."""
    if isinstance(step.response, Goal) and not answer.text:  # no line above names the number
        return step.response.named(verdict.right)
    is_picked = isinstance(step.response, PickPoint) and verdict.given == verdict.right
    return "" if answer.correct and (step.choices or is_picked) else verdict.right


def _heading(step: Step, answer: Answer) -> str:
    if not answer.committed:
        return "Not yet. Try once more." if answer.first else ""
    if not answer.text:
        return "No answer"
    if not isinstance(step.response, Describe):
        return "Not marked yet" if answer.result is Outcome.UNMARKED else answer.result.value
    marks = {None: "Compare, and mark yourself", True: "Right, by your own mark"}
    return marks.get(answer.correct, "Not right, by your own mark")


class FeedbackBox(QFrame):
    def __init__(self, player: LessonPlayer, document: Document, appearance: Appearance) -> None:
        super().__init__()
        self._player = player
        self._document = document
        self._appearance = appearance
        self.sign = ResultSign(appearance, ems=1.9)
        self.verdict = Text()
        self.hint = styled(RichText(), "lead")
        self.given = RichText()
        self.right = RichText()
        self.explanation = styled(RichText(), "lead")
        self.formula = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.formula.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        mark = player.checker.mark_own_words
        self.mark_right = button("✓ I had that", partial(mark, correct=True))
        self.mark_wrong = button("✗ I missed it", partial(mark, correct=False))
        for each in (self.mark_right, self.mark_wrong):
            each.setAutoDefault(True)  # so that Enter presses it
        self._marks = QWidget()
        self._marks.setLayout(row(self.mark_right, self.mark_wrong, None))
        self.read_more = styled(button("Read more in the manual", self._read_more), "small-link")
        heading = row(self.sign, self.verdict, gap=GAP, stretch=self.verdict)
        texts = self.hint, self.given, self.right, self._marks, self.explanation, self.formula
        self.setLayout(column(heading, *texts, row(self.read_more, None), margin=12))

    def _read_more(self) -> None:
        if step := self._player.step:
            with self._document.reporting_errors():
                show_manual_page(self.window(), step.read_more)

    @property
    def awaits_own_mark(self) -> bool:
        return not self._marks.isHidden() and self._player.answer.correct is None

    def _shows_solution(self, step: Step) -> bool:
        """Whether the lesson's solution to a goal is on show, in place of the student's try."""
        if not isinstance(step.response, Goal) or self._player.answer.correct:
            return False
        fields = step.response.solution_fields(step.question, step.answer)
        lab = self._document.lab
        return bool(fields) and all(lab[each] == step.answer[each] for each in fields)

    def draw(self, step: Step, verdict: Verdict, problem: str) -> None:
        player = self._player
        answer = player.answer
        revealed = player.revealed
        is_retrying = bool(answer.first) and player.answer_is_open
        self._draw_heading(step, answer, Outcome.WRONG if is_retrying else answer.result)
        asked = partial(filled, values=verdict.values, lab=step.question)
        told = partial(filled, values=verdict.values, lab=step.answer)
        given = asked(verdict.given) if step.choices else spans(verdict.given)
        own_label, right_label = _labels(step)
        texts: dict[RichText, list[Span]] = {
            each: [] for each in (self.hint, self.given, self.right, self.explanation)
        }
        if is_retrying and not player.checker.is_waiting:
            texts[self.hint] = asked(verdict.hint or _PLAIN_HINT)
        if answer.committed:
            texts[self.given] = _labelled(own_label, given)
        is_words = isinstance(step.response, Describe)
        if revealed and is_words:
            texts[self.right] = _labelled("Model answer", told(step.model_answer))
        elif revealed:
            texts[self.right] = _labelled(right_label, asked(_right_answer(step, answer, verdict)))
        if revealed and self._shows_solution(step):
            texts[self.right].append(Span(f". {_SOLUTION_SHOWN}"))
        if revealed and not (is_words and step.model_answer == step.explain):
            texts[self.explanation] = told(step.explain)
        if revealed and problem:
            texts[self.explanation].append(Span(f"\n\n{problem}"))
        for label, text in texts.items():
            label.set_text(text, scene_of(step.answer).about_lines)
            label.setVisible(bool(text))
        self._marks.setVisible(revealed and is_words and answer.committed and bool(answer.text))
        for each in (self.mark_right, self.mark_wrong):
            styled(each, "primary" if self.awaits_own_mark else None)
        self.read_more.setVisible(revealed and bool(step.read_more))
        self.setVisible(revealed or answer.is_checked)

    def _draw_heading(self, step: Step, answer: Answer, result: Outcome) -> None:
        box_style, text_style = _LOOKS.get(result, ("info", "subheading"))
        heading = _heading(step, answer)
        styled(self, box_style)
        styled(self.verdict, text_style)
        self.verdict.set_text(heading, shrink=True)
        self.verdict.setVisible(bool(heading))
        self.sign.show_result(result)
        self.sign.setVisible(result in _LOOKS)

    def show_formula(self, tex: str, panel_width: int) -> None:
        self.formula.setVisible(bool(tex))
        if not tex:
            return
        from app.plotting.formula import formula_png  # Matplotlib loads slowly

        ratio = self.devicePixelRatioF()
        colour = self._appearance.colours.ink
        self.formula.clear()
        self.formula.setAccessibleName(tex)
        with self._document.reporting_errors():
            picture = QPixmap()
            picture.loadFromData(formula_png(tex, 1.2 * self._appearance.em * ratio, colour))
            room = round((panel_width - 4 * MARGIN) * ratio)
            if picture.width() > room:
                picture = picture.scaledToWidth(room, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
            self.formula.setPixmap(picture)

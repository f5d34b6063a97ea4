"""Where a student answers, and afterwards sees the right answer beside their own."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent, QTextCursor
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QLabel,
    QPlainTextEdit,
    QRadioButton,
    QSizePolicy,
    QWidget,
)

from app.lessons import Step
from app.lessons.markup import Span, filled, spans
from app.lessons.questions import LETTERS, Choose, Describe, Estimate, Values
from app.lessons.sheets import Answer
from app.limits import MAX_ANSWER_TEXT
from ui.controls.inputs import TypingBox
from ui.lessons.rich_text import RichText
from ui.theme import GAP, styled
from ui.widgets import column, named, row

_VERDICTS = {True: "\u00a0✓", False: "\u00a0✗", None: ""}


class ChoiceRow(QFrame):
    def __init__(self, letter: str) -> None:
        super().__init__()
        self.button = QRadioButton(letter)
        self.text = RichText()
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.text.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.text.setContentsMargins(0, 1, 0, 0)
        layout = row(self.button, self.text, margin=GAP, stretch=self.text)
        layout.setAlignment(self.button, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        styled(self, "card")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.button.click()


class AnswerBox(QWidget):
    edited = Signal()
    entered = Signal()
    refused = Signal(str)  # why an edit was not taken

    def __init__(self) -> None:
        super().__init__()
        self.rows = [ChoiceRow(letter) for letter in LETTERS]
        self._group = QButtonGroup(self)
        for number, each in enumerate(self.rows, 1):
            self._group.addButton(each.button, number)
        self.number = named(TypingBox(), "Your answer")
        self._unit = QLabel("%")
        self.number.setPlaceholderText("Your answer, as a number")
        self.words = named(QPlainTextEdit(tabChangesFocus=True), "Your answer")
        self.words.setPlaceholderText("Your answer, in a few words")
        self.allowance = styled(RichText(), "small")
        # The panel shows these two in its box of feedback.
        self.given = styled(RichText(), "lead")
        self.right = styled(RichText(), "lead")
        typed = row(self.number, self._unit)
        self.setLayout(column(*self.rows, typed, self.allowance, self.words))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._step = Step()
        self._typed = ""  # the text that was last taken
        self._group.idToggled.connect(self._take_choice)  # the arrow keys choose without a click
        self.number.textEdited.connect(self._take_text)
        self.number.returnPressed.connect(self.entered)
        self.words.textChanged.connect(lambda: self._take_text(self.words.toPlainText()))

    def _take_choice(self, _number: int, is_chosen: bool) -> None:
        if is_chosen:
            self.edited.emit()

    def _take_text(self, text: str) -> None:
        if len(text) <= MAX_ANSWER_TEXT:
            self._typed = text
            self.edited.emit()
            return
        self._show_text(self._typed)
        self.words.moveCursor(QTextCursor.MoveOperation.End)
        self.refused.emit(
            f"An answer may have {MAX_ANSWER_TEXT:,} characters. That would make {len(text):,}, "
            "so your answer stays as it was."
        )

    def _show_text(self, text: str) -> None:
        self._typed = text
        self.number.setText(text)
        with QSignalBlocker(self.words):
            self.words.setPlainText(text)

    @property
    def text(self) -> str:
        match self._step.response:
            case Choose():
                return str(self._group.checkedId()) if self._group.checkedButton() else ""
            case Estimate():
                return self.number.text().strip()
        return self.words.toPlainText().strip()

    def turn_to(self, step: Step, answer: Answer, revealed: bool) -> None:
        self._step = step
        response = step.response
        is_open = not (revealed or answer.committed)
        self._group.setExclusive(False)
        for number, each in enumerate(self.rows, 1):
            each.setVisible(not revealed and number <= len(step.choices))
            with QSignalBlocker(self._group):
                each.button.setChecked(answer.text == str(number))
            each.button.setEnabled(is_open)
        self._group.setExclusive(True)
        self._show_text(answer.text)
        self.number.setVisible(is_open and isinstance(response, Estimate))
        self._unit.setVisible(is_open and isinstance(response, Estimate) and response.percent)
        self.allowance.setVisible(is_open and isinstance(response, Estimate))
        if isinstance(response, Estimate):
            self.allowance.set_text([Span(response.allowance)])
        self.words.setVisible(is_open and isinstance(response, Describe))
        self.words.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self.setVisible(response is not None and not revealed)

    def draw(self, answer: Answer, revealed: bool, values: Values) -> bool | None:
        """Returns whether the answer was right, if that is revealed and can be told."""
        step = self._step
        if step.response is None:
            self.given.hide()
            self.right.hide()
            return None
        fill = partial(filled, values=values, lab=step.question)
        for each, choice in zip(self.rows, step.choices, strict=False):
            each.text.set_text(fill(choice))
            each.button.setAccessibleName(each.text.words)
        given, right, correct = step.response.mark(answer.text, values)
        yours = fill(given) if step.choices else spans(given)
        verdict = Span(_VERDICTS[correct] if revealed else "", style="bold")
        self.given.set_text(
            [Span("You said: ", style="bold"), *(yours or [Span("nothing")]), verdict]
        )
        self.right.set_text([Span("Answer: ", style="bold"), *fill(right)] if revealed else [])
        self.given.setVisible(answer.committed)
        self.right.setVisible(revealed and bool(right))
        return correct if revealed else None

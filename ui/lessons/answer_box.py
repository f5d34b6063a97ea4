"""Where a student gives a choice, a number or words."""

from itertools import zip_longest

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextCursor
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
from app.lessons.responses.questions import LETTERS, Choose, Describe, Estimate
from app.lessons.text.bounds import Values
from app.lessons.text.markup import Span, filled
from app.limits import MAX_ANSWER_TEXT
from ui.controls.inputs import TypingBox
from ui.lessons.rich_text import RichText
from ui.theme import GAP, styled
from ui.widgets import column, named, row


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
        for place, each in enumerate(self.rows):
            self._group.addButton(each.button, place)
        self.number = named(TypingBox(), "Your answer")
        self._unit = QLabel("%")
        self.number.setPlaceholderText("Your answer, as a number")
        self.words = named(QPlainTextEdit(tabChangesFocus=True), "Your answer")
        self.words.setPlaceholderText("Your answer, in a few words")
        self.allowance = styled(RichText(), "small")
        typed = row(self.number, self._unit)
        self.setLayout(column(*self.rows, typed, self.allowance, self.words))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._step = Step()
        self._numbers: list[str] = []  # of the choices as they are written, in the order on show
        self._typed = ""  # the text that was last taken
        self._group.idToggled.connect(self._take_choice)  # the arrow keys choose without a click
        self.number.textEdited.connect(self._take_text)
        self.number.returnPressed.connect(self.entered)
        self.words.textChanged.connect(lambda: self._take_text(self.words.toPlainText()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and self._group.checkedButton() and not event.isAutoRepeat():
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def _take_choice(self, place: int, is_chosen: bool) -> None:
        if is_chosen:
            self.rows[place].button.setFocus()  # so that Enter checks it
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
                return self._numbers[self._group.checkedId()] if self._group.checkedButton() else ""
            case Estimate():
                return self.number.text().strip()
        return self.words.toPlainText().strip()

    def turn_to(self, step: Step, text: str, *, first: str, is_open: bool) -> None:
        """`first` is a wrong first try."""
        self._step = step
        response = step.response
        self._numbers = [str(number) for number, _ in step.shown_choices]
        self._group.setExclusive(False)
        for each, number in zip_longest(self.rows, self._numbers):
            each.setVisible(number is not None)
            with QSignalBlocker(self._group):
                each.button.setChecked(text == number)
            each.button.setEnabled(is_open)
            styled(each, "wrong-card" if first == number else "card")
        self._group.setExclusive(True)
        self._show_text("" if step.on_picture else text)
        self.number.setVisible(is_open and isinstance(response, Estimate))
        self._unit.setVisible(is_open and isinstance(response, Estimate) and response.percent)
        self.allowance.setVisible(is_open and isinstance(response, Estimate))
        if isinstance(response, Estimate):
            self.allowance.set_text([Span(response.allowance)])
        self.words.setVisible(is_open and isinstance(response, Describe))
        self.words.setFixedHeight(5 * self.fontMetrics().lineSpacing())

    def draw(self, values: Values) -> None:
        """The choices may quote numbers, which change as results arrive."""
        for each, (_, choice) in zip(self.rows, self._step.shown_choices, strict=False):
            each.text.set_text(filled(choice, values, self._step.question))
            each.button.setAccessibleName(each.text.words)

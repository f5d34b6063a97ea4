"""Answers in words, one question at a time, beside the model answer."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFrame, QWidget

from app.homework.marking.class_rows import Cell, Row, State
from app.words import counted, shortened
from ui.lessons.rich_text import RichText
from ui.lessons.text_scroll_area import TextScrollArea
from ui.marking import cell_texts
from ui.marking.points_row import PointsRow
from ui.marking.session import MarkingSession
from ui.theme import GAP, LARGE_GAP, styled
from ui.widgets import Text, button, column, named, row


def _card(heading: Text, text: RichText) -> QFrame:
    content = QWidget()
    content.setLayout(column(styled(text, "lead"), None))
    area = TextScrollArea(content)
    card = styled(QFrame(), "card")
    card.setLayout(column(styled(heading, "muted"), area, margin=LARGE_GAP, stretch=area))
    return card


def _first_open(answers: list[tuple[Row, Cell]], start: int) -> int | None:
    """The search goes round to the beginning."""
    places = [*range(start, len(answers)), *range(start)]
    return next((place for place in places if answers[place][1].points is None), None)


class WordsPage(QWidget):
    def __init__(self, session: MarkingSession) -> None:
        super().__init__()
        self._session = session
        self._columns: list[int] = []  # the questions that have answers in words
        self._shown_for: object = None
        self._place = 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Answers in words")
        self.chooser = named(QComboBox(), "Question")
        self.chooser.activated.connect(self._start_question)
        self.count = styled(Text(), "muted")
        self.question = styled(RichText(), "subheading")
        self.student = Text()
        self.answer = RichText()
        self.model_answer = RichText()
        self.mark = styled(Text(), "strong")
        self.points = PointsRow()
        self.points.given.connect(self._give)
        self.points.taken_back.connect(lambda: session.give(*self._answers[self._place], None))
        self.back = button("← Back", partial(self.turn_page, -1), "Left arrow")
        self.forward = button("Next →", partial(self.turn_page, 1), "Right arrow")
        cards = row(
            _card(self.student, self.answer),
            _card(Text("The model answer"), self.model_answer),
            gap=LARGE_GAP,
        )
        top = row(self.chooser, self.count, gap=LARGE_GAP, stretch=self.count)
        turning = column(row(self.back, self.forward), None)
        bottom = row(self.points, turning, stretch=self.points)
        parts = top, self.question, cards, self.mark, bottom
        self.setLayout(column(*parts, gap=GAP, stretch=cards))

    @property
    def _answers(self) -> list[tuple[Row, Cell]]:
        """Those to the chosen question. A student who wrote nothing is left out."""
        assert self._session.marking
        question = self._columns[self.chooser.currentIndex()]
        pairs = ((student, student.cells[question]) for student in self._session.marking.rows)
        return [(student, cell) for student, cell in pairs if cell.state is State.WORDS]

    def draw(self) -> None:
        marking = self._session.marking
        assert marking
        self._columns = [
            place
            for place in range(len(marking.questions))
            if any(student.cells[place].state is State.WORDS for student in marking.rows)
        ]
        if (marking, self._columns) != self._shown_for:
            self._shown_for = marking, self._columns
            self.chooser.clear()
            for question in (marking.questions[place] for place in self._columns):
                self.chooser.addItem(shortened(f"{question.label}  {question.step.title}"))
            self._start_question()
        else:
            self._draw_answer()

    def take_focus(self) -> None:
        self.setFocus()

    def _start_question(self) -> None:
        self._place = _first_open(self._answers, 0) or 0
        self._draw_answer()
        self.take_focus()

    def _draw_answer(self) -> None:
        answers = self._answers
        self._place = min(max(self._place, 0), len(answers) - 1)
        student, cell = answers[self._place]
        step = cell_texts.step_of(student, cell)
        left = sum(each.points is None for _, each in answers)
        rest = f"{counted(left, 'is', 'are')} open." if left else "All have their points."
        self.count.set_text(f"Answer {self._place + 1:,} of {len(answers):,}. {rest}")
        self.question.set_text(cell_texts.lesson_text(step.ask, step, cell))
        self.student.set_text(cell_texts.student(student))
        self.answer.set_text(cell_texts.given(step, cell))
        self.model_answer.set_text(cell_texts.right(step, cell))
        self.mark.set_text(f"{cell_texts.mark(cell)}  {cell.note}".strip())
        self.points.draw(cell)
        self.back.setEnabled(self._place > 0)
        self.forward.setEnabled(self._place < len(answers) - 1)

    def _give(self, points: float) -> None:
        """Then move on to the next answer that is open, or stay if this could not be saved."""
        self._session.give(*self._answers[self._place], points)
        following = _first_open(self._answers, self._place)
        self._place = self._place + 1 if following is None else following
        self._draw_answer()
        self.take_focus()

    def turn_page(self, direction: int) -> None:
        self._place += direction
        self._draw_answer()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_PageUp):
            self.turn_page(-1)
        elif event.key() in (Qt.Key.Key_Right, Qt.Key.Key_PageDown):
            self.turn_page(1)
        else:
            event.setAccepted(self.points.take_key(event))

"""A lesson's first screen, which stands in place of the plots until the student is known."""

from PySide6.QtWidgets import QWidget

from app.lessons import Lesson
from app.lessons.stored_answers.homework_answers import points_in_words
from app.words import counted
from ui.theme import LARGE_GAP, MARGIN, styled
from ui.widgets import ScrollArea, Text, column, rule

_HOW = "Welcome. Answer each step and press Check. A wrong answer gets a hint and a second try."
_HOW_IN_HOMEWORK = (
    "This is homework. Nothing is checked or revealed, and you can change any answer. "
    "At the end, Hand in writes one PDF file for you to upload."
)


class Welcome(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = styled(Text(), "title")
        self.length = styled(Text(), "muted")
        self.steps = styled(Text(), "lead")
        self.how = styled(Text(), "lead")
        parts = self.title, self.how, rule(), self.length, self.steps
        content = QWidget()
        content.setLayout(column(*parts, None, margin=2 * MARGIN, gap=LARGE_GAP))
        area = ScrollArea(content)
        self.setLayout(column(area))
        self.hide()

    def draw(self, lesson: Lesson | None) -> None:
        """With no lesson, it is hidden."""
        self.setVisible(lesson is not None)
        if lesson is None:
            return
        self.title.set_text(lesson.title, shrink=True)
        self.how.set_text(_HOW_IN_HOMEWORK if lesson.is_students_copy else _HOW, shrink=True)
        length = counted(len(lesson.steps), "step")
        if lesson.is_students_copy:
            length += f", {points_in_words(sum(step.points for step in lesson.steps))}"
        self.length.set_text(length, shrink=True)
        titles = [f"{number}. {step.title}" for number, step in enumerate(lesson.steps, 1)]
        self.steps.set_text("\n".join(titles), shrink=True)

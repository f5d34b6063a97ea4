"""The foot of the panel in homework: whose it is, and how to correct or change that."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.words import isolated, shortened
from ui.lessons.lesson_player import LessonPlayer
from ui.theme import styled
from ui.widgets import Text, button, row


class HomeworkRow(QWidget):
    def __init__(self, player: LessonPlayer, correct: Callable[[], None]) -> None:
        super().__init__()
        self._player = player
        self.who = styled(Text(), "muted")
        self.correct = button("Fix a typo", correct, "Correct your name or number")
        self.change = button("Sign out", player.change_student, "Let another student work")
        links = (styled(each, "link") for each in (self.correct, self.change))
        self.setLayout(row(self.who, *links, stretch=self.who))
        self.hide()

    def draw(self) -> None:
        student = self._player.student if self._player.is_homework else None
        self.setVisible(student is not None)
        if student:
            name = isolated(shortened(student.name, 24))
            self.who.set_text(f"{name}, {student.number}", shrink=True)

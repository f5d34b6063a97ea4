"""The form that asks for a name and a student number, and that lets a typo be corrected."""

from PySide6.QtWidgets import QWidget

from app.lessons import Lesson
from app.lessons.stored_answers import homework_answers
from app.lessons.stored_answers.sheets import Answer
from app.lessons.stored_answers.students import Student
from ui.controls.inputs import TypingBox
from ui.document import Document
from ui.folders import data_folder
from ui.lessons.lesson_player import LessonPlayer
from ui.theme import styled
from ui.widgets import Text, button, column, named, row

_ABOUT = "Your number decides which questions you get, and your marks are filed under it."


class HomeworkForm(QWidget):
    def __init__(self, player: LessonPlayer, document: Document) -> None:
        super().__init__()
        self._player = player
        self._document = document
        # While a typo is being corrected: who it was, their variant, and their answers.
        self._before: tuple[Student, Lesson, tuple[str, ...]] | None = None
        self._heading = styled(Text(), "heading")
        self.name = named(TypingBox(), "Your name")
        self.name.setPlaceholderText("Your full name")
        self.number = named(TypingBox(), "Your student number")
        self.number.setPlaceholderText("Your student number, with any letters and zeros")
        self.start = styled(button("Start", self._take), "primary")
        parts = self._heading, Text(_ABOUT), self.name, self.number, row(self.start, None)
        self.setLayout(column(*parts, gap=12))
        self.name.returnPressed.connect(self.number.setFocus)
        self.number.returnPressed.connect(self._take)
        player.sign_in.went_away.connect(self._forget)
        document.jumped.connect(self._forget)
        self.hide()

    def correct(self) -> None:
        """Ask again, and take the answers along."""
        player = self._player
        player.keep()
        if player.student and player.lesson:
            self._before = player.student, player.lesson, player.answer_texts
            player.change_student()

    def _forget(self) -> None:
        if self._before:
            self._before = None
            self._fill_in()

    def _fill_in(self) -> None:
        student = self._before[0] if self._before else None
        heading = "Correct your name or number" if student else "Whose homework is this?"
        self._heading.set_text(heading, shrink=True)
        self.name.setText(student.name if student else "")
        self.number.setText(student.number if student else "")
        self.start.setText("Go on" if student else "Start")

    def ask(self) -> None:
        self._fill_in()
        self.show()

    def _take(self) -> None:
        with self._document.reporting_errors():
            home = data_folder("progress")
            student = homework_answers.homework_student(home, self.name.text(), self.number.text())
            before = self._before
            self._before = None
            warning = homework_answers.possible_typo(student)
            self._player.choose_student(student)
            if before:
                _, old_lesson, texts = before
                self._take_along(old_lesson, texts)
            elif warning:
                self._document.inform(warning, "warning", ("Fix a typo", self.correct))

    def _take_along(self, old_lesson: Lesson, texts: tuple[str, ...]) -> None:
        """Answers to questions that change stay under the old number, and come back with it."""
        player = self._player
        assert player.lesson
        changed = []
        for place, (old, new) in enumerate(zip(old_lesson.steps, player.lesson.steps, strict=True)):
            if old.response and not homework_answers.asks_the_same(old, new):
                changed.append(place + 1)
            elif texts[place]:
                player.give(Answer(homework_answers.carried_over(texts[place], old, new)), place)
        if changed:
            player.go_to(changed[0] - 1)
            self._document.inform(
                f"This number has other questions in {homework_answers.steps_in_words(changed)}, "
                "so you must answer anew there. Any other answers are kept.",
                "warning",
            )
        else:
            player.go_to(player.index)
            self._document.inform("Your questions are the same, and your answers are kept.")

"""The form "Whose work is this?", which hides the lesson until it is answered."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from app.lessons.stored_answers.students import Student
from app.words import shortened
from ui.controls.inputs import TypingBox
from ui.document import Document
from ui.lessons.lesson_player import LessonPlayer
from ui.theme import styled
from ui.widgets import Text, button, column, named, row, without_mnemonic


class StudentForm(QWidget):
    def __init__(self, lesson_player: LessonPlayer, document: Document) -> None:
        super().__init__()
        self._lesson_player = lesson_player
        self._document = document
        self._suggested: list[Student] = []
        self.suggestions = [button("", partial(self._take_suggestion, place)) for place in (0, 1)]
        for each in self.suggestions:
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.name = named(TypingBox(), "Your name")
        self.name.setPlaceholderText("Your full name")
        self.start = styled(button("Start", self._take_name, "Work under this name"), "primary")
        layout = column(
            styled(Text("Whose work is this?"), "heading"),
            Text("Each person's answers are kept apart. On a shared computer, type your name."),
            row(self.name, self.start, stretch=self.name),
            *self.suggestions,
            gap=12,
        )
        self.setLayout(layout)
        self.name.textEdited.connect(self._suggest)
        self.name.returnPressed.connect(self._take_name)
        self.hide()

    def ask(self) -> None:
        self.name.clear()
        self._suggest("")
        self.show()

    def _suggest(self, typed: str) -> None:
        students = self._lesson_player.sign_in.students
        self._suggested = students.suggested(typed)
        unnamed = "Go on with the unnamed work" if students.known() else "Only I use this computer"
        for each, student in zip(self.suggestions, self._suggested, strict=False):
            name = without_mnemonic(shortened(student.name, 28))
            each.setText(f"Go on as {name}" if name else unnamed)
        for place, each in enumerate(self.suggestions):
            each.setVisible(place < len(self._suggested))

    def _take_suggestion(self, place: int) -> None:
        self._lesson_player.choose_student(self._suggested[place])

    def _take_name(self) -> None:
        with self._document.reporting_errors():
            self._lesson_player.choose_student(
                self._lesson_player.sign_in.students.named(self.name.text())
            )

"""The foot of the lesson's panel: whose work it is, and in which variant."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from app.lessons import Lesson
from app.words import shortened
from ui.controls.variant_box import VariantBox
from ui.document import Document
from ui.lessons.lesson_player import LessonPlayer
from ui.theme import styled
from ui.widgets import Text, button, column, row

_ABOUT_VARIANTS = "Each variant asks the same questions with other numbers. 0 is the usual one."


class StudentRow(QWidget):
    def __init__(self, player: LessonPlayer, document: Document) -> None:
        super().__init__()
        self._player = player
        self._document = document
        self.other_numbers = button(
            "Same lesson, new numbers…", self._ask_for_variant, _ABOUT_VARIANTS
        )
        styled(self.other_numbers, "small-link")
        self._about = styled(Text(_ABOUT_VARIANTS), "small")
        self._label = styled(QLabel("Variant"), "muted")
        self.variant = VariantBox()
        self.variant.editingFinished.connect(self._take_variant)
        self.name = styled(Text(), "muted")
        self.name.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.change = button("Change", player.change_student, "Let another student work")
        styled(self.change, "link")
        self.change.setAccessibleName("Change student")
        parts = self.other_numbers, self._label, self.variant, self.name, self.change
        self.setLayout(column(self._about, row(*parts, stretch=self.name)))

    def draw(self, lesson: Lesson) -> None:
        """The variant is named only once one has been chosen."""
        student = self._player.student
        self.variant.show_variant(lesson.variant)
        self._show_box(lesson.variant > 0)
        self.other_numbers.setVisible(lesson.varies and not lesson.variant)
        self._about.hide()
        self.name.set_text(shortened(student.name or "No name", 24) if student else "", afresh=True)
        self.change.setVisible(student is not None)
        self.setVisible(not (self._player.presenting or self._player.is_homework))

    def _show_box(self, is_shown: bool) -> None:
        self._label.setVisible(is_shown)
        self.variant.setVisible(is_shown)

    def _ask_for_variant(self) -> None:
        self._show_box(True)
        self._about.show()
        self.variant.setFocus()
        self.variant.selectAll()
        self.other_numbers.hide()

    def _take_variant(self) -> None:
        """If the typed variant is refused, the box goes back to the one on show."""
        if self.variant.isModified() and self._player.lesson:
            self.variant.setModified(False)
            with self._document.reporting_errors():
                self._player.set_variant(self.variant.variant())
            self.variant.show_variant(self._player.lesson.variant)

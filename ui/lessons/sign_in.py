"""Which student is at the computer. After a start or a long pause, that is not known."""

from PySide6.QtCore import QObject, QTimer, Signal

from app.lessons import Lesson
from app.lessons.stored_answers.known_students import Students
from app.lessons.stored_answers.students import Student, is_same_name
from ui.appearance import Appearance
from ui.folders import data_folder

AWAY_AFTER_MS = 30 * 60 * 1000
_OLD_NAME = "student"  # a preference of release 2


class SignIn(QObject):
    went_away = Signal()  # nothing has been done for so long that someone else may have come

    def __init__(self, parent: QObject, appearance: Appearance) -> None:
        super().__init__(parent)
        self._appearance = appearance
        self.student: Student | None = None
        self.homework_student: Student | None = None
        self.idle_timer = QTimer(self, singleShot=True, interval=AWAY_AFTER_MS)
        self.idle_timer.timeout.connect(self._on_idle)

    @property
    def students(self) -> Students:
        return Students(
            data_folder("progress"), str(self._appearance.preferences.value(_OLD_NAME, ""))
        )

    def student_for(self, lesson: Lesson) -> Student | None:
        return self.homework_student if lesson.is_students_copy else self.student

    def enter(self, student: Student) -> None:
        """Sign the student in. That holds even if a LabError says that it cannot be stored."""
        self.idle_timer.start()
        if student.number:
            self.homework_student = student
        else:
            self.student = student
            self.students.remember(student)

    def give_name(self, name: str) -> None:
        """Name a student who has no name yet, unless another student has that name."""
        is_taken = any(is_same_name(each.name, name) for each in self.students.known())
        if self.student and not self.student.name and not is_taken:
            self.enter(self.student._replace(name=name))

    def _on_idle(self) -> None:
        if self._appearance.presenting:
            self.idle_timer.start()
        elif self.student or self.homework_student:
            self.went_away.emit()

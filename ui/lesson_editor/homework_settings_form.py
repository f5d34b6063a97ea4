"""A step's points, and the number of variants that the lesson has as homework."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from app.errors import LabError
from app.lessons import Lesson, Step
from app.lessons.responses.questions import read_number
from app.limits import MAX_HOMEWORK_VARIANTS
from ui.lesson_editor.boxes import fill_line, line_box


class HomeworkSettingsForm(QWidget):
    edited = Signal(object, object)  # changes to the step, and the box that they were typed in
    variant_count_edited = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._problems: dict[QWidget, str] = {}
        self.points = line_box("Points for this step", "1")
        self.points.setToolTip("What a right answer earns in homework")
        self.variant_count = line_box("Variants of the lesson")
        self.variant_count.setToolTip("Each student number gets one. Set it before you hand out.")
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        for box in (self.points, self.variant_count):
            form.addRow(box.accessibleName(), box)
        self.points.textEdited.connect(self._take_points)
        self.variant_count.textEdited.connect(self._take_variant_count)

    @property
    def problem(self) -> str:
        return next(iter(self._problems.values()), "")

    def fill(self, lesson: Lesson, step: Step) -> None:
        self._problems.clear()
        fill_line(self.points, "" if step.own_points is None else f"{step.own_points:g}")
        fill_line(self.variant_count, str(lesson.variant_count))

    def _take_points(self, text: str) -> None:
        self._problems.pop(self.points, None)
        changes = {}
        try:
            changes["own_points"] = read_number(text) if text.strip() else None
        except LabError as error:
            self._problems[self.points] = f"Points: {error}"
        self.edited.emit(changes, self.points)

    def _take_variant_count(self, text: str) -> None:
        self._problems.pop(self.variant_count, None)
        if text.strip() in map(str, range(1, MAX_HOMEWORK_VARIANTS + 1)):
            self.variant_count_edited.emit(int(text))
        else:
            problem = f"A lesson has from 1 to {MAX_HOMEWORK_VARIANTS} variants."
            self._problems[self.variant_count] = problem
        self.edited.emit({}, self.variant_count)

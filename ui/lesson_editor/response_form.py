"""The kind of answer that a step takes, and the form for that kind."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from app.lessons.responses.kinds import Pick, Response
from ui.controls.inputs import Combo
from ui.lesson_editor.goal_form import GoalForm
from ui.lesson_editor.kind_form import KindForm
from ui.lesson_editor.plot_answer_forms import CurveForm, PlaceForm, PointForm, SketchForm
from ui.lesson_editor.text_answer_forms import ChoiceForm, NumberForm, WordsForm
from ui.widgets import column, row


class ResponseForm(QWidget):
    edited = Signal(object, object)  # the response, and the box that it was typed in

    def __init__(self) -> None:
        super().__init__()
        self.choice = ChoiceForm()
        self.number = NumberForm()
        self.words = WordsForm()
        self.goal = GoalForm()
        self.place = PlaceForm()
        self.point = PointForm()
        self.curve = CurveForm()
        self.sketch = SketchForm()
        self._forms: list[KindForm[Any]] = [
            *(self.choice, self.number, self.words, self.goal),
            *(self.place, self.point, self.curve, self.sketch),
        ]
        self.kind = Combo("Kind of answer")
        self.kind.addItems(["Nothing", *(form.label for form in self._forms)])
        self.click_right = QPushButton()
        self.click_right.setCheckable(True)
        kind = row(QLabel("Answered with"), self.kind, stretch=self.kind)
        self.setLayout(column(kind, self.click_right, *self._forms, gap=4))
        self.kind.activated.connect(lambda: self._emit_edited(None))
        for form in self._forms:
            form.edited.connect(self._emit_edited)

    @property
    def form(self) -> KindForm[Any] | None:
        """The one for the chosen kind."""
        return [None, *self._forms][self.kind.currentIndex()]

    def fill(self, response: Response | None) -> None:
        self.kind.setCurrentIndex(0)
        for index, form in enumerate(self._forms, 1):
            form.fill(response)
            if form.response is response:
                self.kind.setCurrentIndex(index)
        self._arrange()

    def show_waiting(self, is_waiting: bool) -> None:
        """Show whether the next click on the plot sets the right answer."""
        self.click_right.setChecked(is_waiting)
        self.click_right.setText(
            "Now click it on the plot" if is_waiting else "Set the right answer by a click"
        )

    def _arrange(self) -> None:
        for form in self._forms:
            form.setVisible(form is self.form)
        self.click_right.setVisible(self.form is not None and isinstance(self.form.response, Pick))

    def _emit_edited(self, box: QWidget | None) -> None:
        self._arrange()
        self.edited.emit(self.form.response if self.form else None, box)

"""The form for a goal: what the student may change, which number counts, and its bounds."""

from PySide6.QtWidgets import QLabel

from app.lessons import Step, step_views
from app.lessons.responses.goals import LONGEST_NAME, Goal
from app.model.settings import SETTINGS
from app.plotting.plot import Plot
from ui.lesson_editor.boxes import Ticks, fill_line, line_box, tick_box
from ui.lesson_editor.kind_form import KindForm
from ui.lesson_editor.number_box import UNREADABLE, NumberBox, align, read_tolerance
from ui.widgets import Text, column, row


class GoalForm(KindForm[Goal]):
    def __init__(self) -> None:
        super().__init__("A goal to reach", Goal(""))
        self.number = NumberBox("Number", "The number that counts")
        self.name = line_box("Name of the number", "Such as Mistakes")
        self.name.setMaxLength(LONGEST_NAME)
        name_label = QLabel("Called")
        self.at_most = NumberBox("At most", "No upper bound")
        self.at_least = NumberBox("At least", "No lower bound")
        self.within = line_box("Tolerance", "0")
        self.within.setToolTip("How far the number may lie beyond a bound")
        self.percent = tick_box("Shown in per cent")
        self.may_set = Ticks()
        self.may_add = line_box("Points that may be added", "None")
        self._may_add_label = QLabel("Points that may be added")
        self._may_set_label = Text("The student may change", bold=True)
        within_label = QLabel("Within")
        within = row(within_label, self.within, self.percent, stretch=self.within)
        within.setStretch(2, 2)
        align(self.number.label, name_label, self.at_most.label, self.at_least.label, within_label)
        layout = column(
            *(self.number, row(name_label, self.name, stretch=self.name)),
            *(self.at_most, self.at_least, within),
            *(self._may_set_label, self.may_set, row(self._may_add_label, self.may_add)),
            gap=4,
        )
        self.setLayout(layout)
        self.number.edited.connect(self._take_number)
        self.name.textEdited.connect(self._take_name)
        self.at_most.edited.connect(lambda bound: self._change(self.at_most, at_most=bound))
        self.at_least.edited.connect(lambda bound: self._change(self.at_least, at_least=bound))
        self.within.textEdited.connect(self._take_within)
        self.percent.clicked.connect(lambda on: self._change(percent=on))
        self.may_set.edited.connect(self._take_may_set)
        self.may_add.textEdited.connect(self._take_may_add)

    def _fill_boxes(self) -> None:
        goal = self.response
        self.number.fill(goal.recipe)
        fill_line(self.name, goal.name)
        self.at_most.fill(goal.at_most)
        self.at_least.fill(goal.at_least)
        fill_line(self.within, f"{goal.within:.15g}" if goal.within > 0 else "")
        fill_line(self.may_add, str(goal.may_add) if goal.may_add > 0 else "")
        self.percent.setChecked(goal.percent)

    def offer(self, step: Step, plot: Plot | None) -> None:
        goal = self.response
        settings, takes_points = step_views.open_to_goal(step)
        labels = {each.path: each.title for each in (*settings, *goal.may_set)}
        self.may_set.fill(labels, [each.path for each in goal.may_set])
        self._may_set_label.setVisible(bool(labels))
        for part in (self._may_add_label, self.may_add):
            part.setVisible(takes_points or bool(goal.may_add))

    def _take_number(self) -> None:
        self._change(self.number, recipe=" ".join(self.number.box.text().split()))

    def _take_name(self, text: str) -> None:
        self._change(self.name, name=" ".join(text.split()))

    def _take_within(self, text: str) -> None:
        self._change(self.within, within=read_tolerance(text.strip() or "0")[0])

    def _take_may_set(self, paths: list[str]) -> None:
        self._change(may_set=tuple(SETTINGS[path] for path in paths))

    def _take_may_add(self, text: str) -> None:
        count = text.strip() or "0"
        is_count = count.isdecimal() and len(count) < 10
        self._change(self.may_add, may_add=int(count) if is_count else UNREADABLE)

"""The boxes of the chosen step."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QPushButton, QWidget

from app.lessons import step_views
from app.lessons.editing import quoting
from app.lessons.editing.edited_lesson import SAME_ANSWER
from app.lessons.step_faults import varied_beside_fixed_answer
from app.lessons.text.manual_pages import manual_pages
from app.model.lab import Lab
from app.plotting.plot import Plot
from app.scenes.navigation import NO_VALUES, Navigation, scene_of
from ui.controls.inputs import Combo
from ui.document import Document
from ui.lesson_editor.boxes import TextBox, Ticks, fill_combo, fill_line, line_box, tick_box
from ui.lesson_editor.hints_form import HintsForm
from ui.lesson_editor.homework_settings_form import HomeworkSettingsForm
from ui.lesson_editor.learnt_form import LearntForm
from ui.lesson_editor.lesson_editor import LessonEditor
from ui.lesson_editor.response_form import ResponseForm
from ui.lesson_editor.step_part import StepPart, lab_of
from ui.lesson_editor.variants_form import VariantsForm
from ui.widgets import MoreButton, Text, button, column, row

_MARKUP = "You can write $mathematics$, *emphasis*, **bold** and a [[term]] of the glossary."


class StepForm(QWidget):
    def __init__(self, lesson_editor: LessonEditor, document: Document) -> None:
        super().__init__()
        self._lesson_editor = lesson_editor
        self._document = document
        self.title = line_box("Title of the step")
        self.ask = TextBox("Question", "The question")
        self.explain = TextBox("Explanation", "The explanation, shown with the answer")
        self.suggestion = TextBox("Try", "Something to try afterwards", lines=2)
        self.formula = line_box("Formula", r"A formula in TeX, such as \delta = \theta / \pi")
        self.use: dict[StepPart, QPushButton] = {}
        self.show_lab: dict[StepPart, QPushButton] = {}
        self.numbers = Text(italic=True)
        self.in_sight = tick_box("Keep the plot in sight while asking")
        self.in_sight.setToolTip("A question with a view of its own always shows it.")
        self.response = ResponseForm()
        self.variants = VariantsForm()
        self.homework = HomeworkSettingsForm()
        self.same_answer = tick_box(SAME_ANSWER)
        self.same_answer.setToolTip("What the variants change makes no difference to this answer.")
        self.plots = Ticks()
        self.controls = Ticks()
        self.chooses_values = tick_box("Show only the ticked values, also while asking")
        self.values = Ticks()
        self.read_more = Combo("Page of the manual to link")
        self.hints = HintsForm()
        self.learnt = LearntForm()
        self._rest = QWidget()
        self._target = self.explain
        self.more = MoreButton("More about the step", self._rest)
        self.open_hints = MoreButton("Hints", self.hints)
        self.open_hints.setText("Hints")
        self.open_learnt = MoreButton("The lesson's last page", self.learnt)
        self.open_learnt.setText("Last page")
        self._lay_out()
        self._connect()

    def _view_row(self, part: StepPart) -> QBoxLayout:
        self.use[part] = button(f"Use this view for the {part}", partial(self._use, part))
        self.show_lab[part] = button("Show", partial(self._show, part), f"The {part}'s view")
        self.show_lab[part].setAccessibleName(f"Show the {part}'s view")
        return row(self.use[part], self.show_lab[part], gap=4, stretch=self.use[part])

    def _lay_out(self) -> None:
        rest = column(
            *(self.formula, self.suggestion, Text("Variants", bold=True), self.variants),
            *(Text("Homework", bold=True), self.homework),
            *(Text("Plots that the step shows", bold=True), self.plots),
            *(Text("Controls that the step shows", bold=True), self.controls),
            *(Text("Values that the step shows", bold=True), self.chooses_values, self.values),
            self.read_more,
            gap=4,
        )
        self._rest.setLayout(rest)
        layout = column(
            *(self.title, self.ask, self._view_row("question"), self.in_sight, self.response),
            *(self.same_answer, self.numbers, self.explain, self._view_row("answer")),
            row(self.open_hints, self.more, self.open_learnt, None),
            *(self.hints, self._rest, self.learnt, None),
            gap=4,
        )
        self.setLayout(layout)

    def _connect(self) -> None:
        for key, line in (("title", self.title), ("formula", self.formula)):
            line.textEdited.connect(lambda text, key=key: self._change({key: text}, key))
        texts = {"ask": self.ask, "explain": self.explain, "suggestion": self.suggestion}
        for key, box in texts.items():
            box.setToolTip(_MARKUP)
            box.textChanged.connect(partial(self._take_text, key, box))
        for box in (
            *texts.values(),
            self.response.choice.choices,
            self.response.words.model_answer,
        ):
            box.focused.connect(partial(self._set_target, box))
        self.in_sight.clicked.connect(lambda on: self._change({"in_sight": on}))
        self.same_answer.clicked.connect(lambda on: self._change({"same_answer": on}))
        self.response.edited.connect(lambda new, box: self._change({"response": new}, box))
        self.variants.edited.connect(self._change)
        self.homework.edited.connect(self._change)
        self.homework.variant_count_edited.connect(
            lambda count: self._lesson_editor.edited.set_variant_count(count)
        )
        self.hints.edited.connect(self._change)
        self.hints.focused.connect(self._set_target)
        self.learnt.edited.connect(self._take_learnt)
        self.chooses_values.clicked.connect(
            lambda on: self._change_both_views(step_views.with_values, [*NO_VALUES] if on else [])
        )
        self.values.edited.connect(
            lambda labels: self._change_both_views(step_views.with_values, labels or [*NO_VALUES])
        )
        self.read_more.activated.connect(
            lambda: self._change({"read_more": self.read_more.currentData()})
        )
        self.plots.edited.connect(self._take_plots)
        self.controls.edited.connect(partial(self._change_both_views, step_views.with_controls))

    def fill(self) -> None:
        step = self._lesson_editor.edited.step
        fill_line(self.title, step.title)
        fill_line(self.formula, step.formula)
        self.ask.fill(step.ask)
        self.explain.fill(step.explain)
        self.suggestion.fill(step.suggestion)
        self.response.fill(step.response)
        self.hints.forget()
        self.learnt.fill(self._lesson_editor.edited.lesson.learnt)
        pages = {name: f"Link the manual's page “{name}”" for name in manual_pages()}
        fill_combo(self.read_more, {"": "Link no page of the manual", **pages}, step.read_more)
        self._fill_views()

    def draw(self, answered_on: Plot | None, on_show: Iterable[Plot]) -> None:
        """Fill the lists that follow the kind of answer, or the plots, which arrive later."""
        step = self._lesson_editor.edited.step
        if self.response.form:
            self.response.form.offer(step, answered_on)
        self.in_sight.setVisible(not step.on_picture)
        self.open_hints.setVisible(step.is_marked or bool(step.hint or step.hints))
        self.hints.setVisible(self.open_hints.isChecked() and not self.open_hints.isHidden())
        self.hints.draw(step, answered_on)
        named = (*step.question[Navigation.values], *step.answer[Navigation.values])
        offered = (value.label for plot in on_show for value in plot.values)
        labels = {label: label for label in (*offered, *named) if label not in NO_VALUES}
        self.controls.fill(
            step_views.controls_of(step.question) | step_views.controls_of(step.answer),
            step_views.shown_controls(step.question) + step_views.shown_controls(step.answer),
        )
        self.chooses_values.setChecked(bool(named))
        self.values.fill(labels if named else {}, named)

    def _fill_views(self) -> None:
        step = self._lesson_editor.edited.step
        question = step.question
        answer = step.answer
        self.in_sight.setEnabled(question == answer)
        self.in_sight.setChecked(not step.covered)
        self.plots.fill(
            step_views.plots_of(question) | step_views.plots_of(answer),
            step_views.shown_plots(question) + step_views.shown_plots(answer),
        )
        self.variants.fill(step)
        self.homework.fill(self._lesson_editor.edited.lesson, step)
        self._fill_same_answer()
        self._lesson_editor.unreadable = ""

    def _fill_same_answer(self) -> None:
        step = self._lesson_editor.edited.step
        self.same_answer.setVisible(bool(varied_beside_fixed_answer(step)))
        self.same_answer.setChecked(step.same_answer)

    def _change(self, changes: dict[str, Any], box: object = None) -> None:
        self._lesson_editor.edited.change(changes, box)
        self._fill_same_answer()
        self._lesson_editor.unreadable = self.variants.problem or self.homework.problem
        self._lesson_editor.changed.emit()

    def _take_learnt(self, lines: tuple[str, ...]) -> None:
        self._lesson_editor.edited.set_learnt(lines)
        self._lesson_editor.changed.emit()

    def _take_text(self, key: str, box: TextBox) -> None:
        self._change({key: box.toPlainText()}, key)

    def _use(self, part: StepPart) -> None:
        step = self._lesson_editor.edited.step
        before = lab_of(step, part), step.question, step.answer
        self._change({part: step_views.as_step_lab(self._document.lab, *before)})
        self._fill_views()
        self._document.inform(f"This view is now the {part}'s.")

    def _show(self, part: StepPart) -> None:
        self._lesson_editor.show(lab_of(self._lesson_editor.edited.step, part))

    def _change_both_views(self, change: Callable[[Lab, list[str]], Lab], names: list[str]) -> None:
        step = self._lesson_editor.edited.step
        self._change(
            {"question": change(step.question, names), "answer": change(step.answer, names)}
        )
        self._fill_views()

    def _take_plots(self, names: list[str]) -> None:
        if not names:
            self._fill_views()
            self._document.inform("A step shows at least one plot.")
            return
        self._change_both_views(step_views.with_plots, names)
        step = self._lesson_editor.edited.step
        lab = self._document.lab
        if scene_of(lab) in (scene_of(step.question), scene_of(step.answer)):
            self._lesson_editor.show(step_views.with_plots(lab, names))

    def _set_target(self, box: TextBox) -> None:
        self._target = box

    @property
    def target(self) -> TextBox:
        """The text that a quoted number goes into."""
        return self._target if self._target.isVisibleTo(self) else self.explain

    @property
    def target_part(self) -> StepPart:
        """The part of the step whose settings that text quotes."""
        is_asking = self.target in (self.ask, self.response.choice.choices)
        return "question" if is_asking else "answer"

    def name_of(self, quote: quoting.Quote) -> str:
        """Add it to the step's numbers, and give the name that it has there."""
        name, recipes = quoting.quoted(self._lesson_editor.edited.step, quote)
        self._change({"recipes": recipes})
        return name

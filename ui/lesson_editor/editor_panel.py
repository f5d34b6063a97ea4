"""The side panel in which a lesson is written. The lab's controls stay live beside it."""

from collections.abc import Callable, Hashable, Iterable

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QPushButton, QWidget

from app.errors import LabError
from app.lessons import Step
from app.lessons.editing.edited_lesson import EditedLesson, review
from app.lessons.editing.quoting import Quote, placeholder
from app.lessons.text.recipes import Recipes, evaluate, fill, requests_of
from app.plotting.plot import Plot
from app.running.experiment import Request
from app.running.scheduler import Scheduler
from app.words import shortened
from ui.appearance import Appearance
from ui.banner import Banner, Tone
from ui.document import Document
from ui.lesson_editor.boxes import fill_line, line_box
from ui.lesson_editor.hints_form import HintsForm
from ui.lesson_editor.lesson_editor import LessonEditor
from ui.lesson_editor.number_box import NumberBox
from ui.lesson_editor.number_picker import NumberPicker
from ui.lesson_editor.plot_answer_forms import PlotForm
from ui.lesson_editor.step_form import StepForm
from ui.lesson_editor.step_trial import StepTrial
from ui.tab_order import set_tab_order, tab_stops
from ui.theme import GAP, SMALL_GAP, styled
from ui.widgets import ScrollArea, button, column, named, row


def _entry(number: int, step: Step) -> str:
    name = shortened(step.title.strip() or step.ask.strip() or "A step with no title yet")
    return f"{number}. (to mend) {name}" if review(step).mistake else f"{number}. {name}"


class EditorPanel(QFrame):
    changed = Signal()  # the window should draw it again

    def __init__(
        self,
        lesson_editor: LessonEditor,
        document: Document,
        scheduler: Scheduler,
        appearance: Appearance,
        trial: StepTrial,
    ) -> None:
        super().__init__()
        self._lesson_editor = lesson_editor
        self._document = document
        self._scheduler = scheduler
        self._appearance = appearance
        self._trial = trial
        self._stops: list[QWidget] = []
        self._picked_for: NumberBox | HintsForm | None = None  # None stands for a text
        self._numbers: Recipes = {}  # the chosen step's, from when it last had no mistake
        self.title = line_box("Title of the lesson")
        self.take = button(
            "Take steps…", lesson_editor.take_steps, "Add steps of other lessons to this one"
        )
        self.steps = named(QListWidget(), "Steps")
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.add = button(
            "Add", lesson_editor.add_view, "Add this view as a step, after the chosen one"
        )
        self.up = self._edit_button("↑", "Move the step up", lambda edited: edited.move(-1))
        self.down = self._edit_button("↓", "Move the step down", lambda edited: edited.move(1))
        for arrow in (self.up, self.down):
            arrow.setAccessibleName(arrow.toolTip())
        self.duplicate = self._edit_button(
            "Duplicate", "Copy the step", lambda edited: edited.add(edited.step)
        )
        self.delete = self._edit_button(
            "Delete", "Delete the step. Undo brings it back.", EditedLesson.delete
        )
        self.undo = self._edit_button(
            "Undo", "Undo the last change to the lesson", EditedLesson.undo
        )
        self.redo = self._edit_button("Redo", "Redo a change to the lesson", EditedLesson.redo)
        self.form = StepForm(lesson_editor, document)
        self.picker = NumberPicker(scheduler)
        self.area = ScrollArea()
        self.notices = Banner(closable=False)
        self.quote = button("Quote a number…", self._pick, "Put a number at the text cursor")
        self.preview = button(
            "Preview", lesson_editor.preview, "Play the lesson from the chosen step"
        )
        self.save = button("Save", lesson_editor.save, "Save the lesson as one file")
        self.exit = button("Close", lesson_editor.close, "Go back to your own lab")
        self._lay_out()
        self._connect()
        self.hide()

    def _edit_button(
        self, text: str, tip: str, change: Callable[[EditedLesson], None]
    ) -> QPushButton:
        def act() -> None:
            edited = self._lesson_editor.edited
            before = edited.step.question, edited.step.answer
            with self._document.reporting_errors():
                change(edited)
            if (edited.step.question, edited.step.answer) != before:
                self._lesson_editor.show(edited.step.question)
            self._lesson_editor.refill_needed.emit()

        return named(button(text, act, tip), text)

    def _lay_out(self) -> None:
        self.area.setWidget(self.form)
        tools = row(gap=2)
        for each in self.add, self.up, self.down, self.duplicate, self.delete, self.undo, self.redo:
            each.setMinimumWidth(1)
            tools.addWidget(each, len(each.text()) + 3)
        last = row(self.quote, self.preview, self.save, self.exit, gap=2)
        for each in self.preview, self.save, self.exit:
            each.setMinimumWidth(1)

        first = row(self.title, self.take, gap=2, stretch=self.title)
        parts = first, self.steps, tools, self.area, self.picker, self.notices, last
        self.setLayout(column(*parts, margin=GAP, gap=SMALL_GAP))
        styled(self, "panel")

    def _connect(self) -> None:
        self._lesson_editor.refill_needed.connect(self._fill)
        self._lesson_editor.changed.connect(self._review)
        self._lesson_editor.started.connect(self._start_typing)
        self.title.textEdited.connect(self._rename)
        self.steps.currentRowChanged.connect(self._lesson_editor.choose)
        for box in self.form.findChildren(NumberBox):
            box.pick_wanted.connect(self._pick)
        self.form.hints.pick_wanted.connect(lambda: self._pick(self.form.hints))
        self.form.response.click_right.clicked.connect(self._wait_for_click)
        self.form.response.kind.activated.connect(lambda: self._wait_for_click(False))
        self._trial.clicked.connect(self._take_click)
        folds = {
            self.form.open_hints: self.form.hints,
            self.form.open_learnt: self.form.learnt,
        }
        for fold, opened in folds.items():
            fold.toggled.connect(lambda is_open, opened=opened: self._scroll_to(opened, is_open))
        self.picker.changed.connect(self.changed)
        self.picker.closed.connect(self._picked)

    def _rename(self, title: str) -> None:
        self._lesson_editor.edited.rename(title)
        self._lesson_editor.changed.emit()

    def _start_typing(self) -> None:
        self.show()
        self.area.verticalScrollBar().setValue(0)
        (self.form.title if self.title.text() else self.title).setFocus()

    def _fill(self) -> None:
        self._numbers = {}
        self._trial.waits_for_click = False
        self.picker.hide()
        self.area.show()
        fill_line(self.title, self._lesson_editor.edited.lesson.title)
        self.form.fill()
        self._review()

    def _review(self) -> None:
        edited = self._lesson_editor.edited
        count = len(edited.lesson.steps)
        with QSignalBlocker(self.steps):
            if self.steps.count() != count:
                self.steps.clear()
                self.steps.addItems([""] * count)
            for index, step in enumerate(edited.lesson.steps):
                self.steps.item(index).setText(_entry(index + 1, step))
            self.steps.setCurrentRow(edited.index)
        self.up.setEnabled(edited.index > 0)
        self.down.setEnabled(edited.index + 1 < count)
        self.delete.setEnabled(count > 1)
        self.undo.setEnabled(bool(edited.past))
        self.redo.setEnabled(bool(edited.future))
        if checked := review(edited.step).step:
            self._numbers = checked.numbers
        self.changed.emit()

    def _scroll_to(self, opened: QWidget, is_open: bool) -> None:
        """It waits until the form has been laid out."""
        if is_open:
            QTimer.singleShot(20, self, lambda: self.area.ensureWidgetVisible(opened, 0, 0))

    def _wait_for_click(self, is_waiting: bool) -> None:
        self._trial.waits_for_click = is_waiting
        if is_waiting:
            self._lesson_editor.show(self._lesson_editor.edited.step.question)
        self.changed.emit()

    def _take_click(self, on: str, plot: Plot, text: str) -> None:
        self._trial.waits_for_click = False
        if isinstance(form := self.form.response.form, PlotForm):
            form.take_click(on, plot, text)

    def _pick(self, target: NumberBox | HintsForm | None = None) -> None:
        step = self._lesson_editor.edited.step
        part = self.form.target_part
        self._picked_for = target
        if target is self.form.response.goal.number:
            self.picker.open(step, part, "Pick the number that counts", of="question")
        elif isinstance(target, NumberBox):
            self.picker.open(step, part, f"Pick the number for “{target.label.text()}”")
        else:
            self.picker.open(step, part, "Pick the likely wrong number" if target else "")
        self.area.hide()

    def _picked(self, quote: Quote | None) -> None:
        target = self._picked_for
        self.area.show()
        if isinstance(target, NumberBox):
            target.box.setFocus()
        else:
            (target.add if target else self.form.target).setFocus()
        self.picker.hide()
        if quote:
            self._use(quote)
        self.changed.emit()

    def _use(self, quote: Quote) -> None:
        target = self._picked_for
        if target is None:
            self.form.target.insertPlainText(placeholder(self.form.name_of(quote)))
        elif isinstance(target, HintsForm):
            target.add_number(self.form.name_of(quote))
        elif target is self.form.response.goal.number:
            target.enter(quote.recipe)
        else:
            target.enter(self.form.name_of(quote))

    def wanted(self) -> dict[Hashable, Request]:
        tried = self._trial.wanted()
        if not self._lesson_editor.on_show:
            return {}
        numbers = requests_of(self._numbers).items()
        return tried | self.picker.wanted() | {(self, name): request for name, request in numbers}

    def draw(self, on_show: Iterable[Plot]) -> None:
        self.setVisible(self._lesson_editor.on_show)
        if not self._lesson_editor.on_show:
            return
        self.setFixedWidth(min(27 * self._appearance.em, self.window().width() * 2 // 5))
        self.steps.setFixedHeight(4 * self.steps.sizeHintForRow(0) + 2 * self.steps.frameWidth())
        step = self._lesson_editor.edited.step
        found = self._trial.findings
        self.form.draw(found.plot, on_show)
        if (stops := tab_stops(self)) != self._stops:  # the form has made new boxes
            self._stops = stops
            set_tab_order(stops)
        self.form.response.show_waiting(self._trial.waits_for_click)
        problem = self._draw_numbers(step, found.start) or found.mistake
        checked, mistake = review(step)
        mistake = self._lesson_editor.unreadable or mistake or problem
        notices = [each for each in (found.warning, *(checked.notices if checked else ())) if each]
        message = mistake or "\n".join(notices[:2])
        tone: Tone = "error" if mistake else "warning"
        self.notices.show_message(message if self.picker.isHidden() else "", tone)
        self.quote.setEnabled(self.picker.isHidden())
        if not self.picker.isHidden():
            self.picker.draw()

    def _draw_numbers(self, step: Step, start: str) -> str:
        """Show the numbers that the step quotes. Returns why they cannot be computed, or ""."""
        results = {name: self._scheduler.result((self, name)) for name in self._numbers}
        values = {}
        problem = ""
        try:
            values = evaluate(self._numbers, results)
        except LabError as error:
            problem = str(error)
        lines = [f"{name} = {fill('{' + name + '}', values, step.answer)}" for name in values]
        if start:
            lines.insert(0, f"At the start: {start}")
        self.form.numbers.set_text(", ".join(lines), shrink=True)
        self.form.numbers.setVisible(bool(lines))
        return problem

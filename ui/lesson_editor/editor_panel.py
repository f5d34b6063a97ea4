"""The side panel in which a lesson is written. The lab's controls stay live beside it."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QPushButton

from app.errors import LabError
from app.lessons import Step
from app.lessons.edited_lesson import EditedLesson, review
from app.lessons.quoting import Quote
from app.lessons.recipes import Recipes, evaluate, fill, requests_of
from app.running.experiment import Request
from app.running.scheduler import Scheduler
from app.words import shortened
from ui.appearance import Appearance
from ui.banner import Banner, Tone
from ui.document import Document
from ui.lesson_editor.boxes import fill_line, line_box
from ui.lesson_editor.lesson_editor import LessonEditor
from ui.lesson_editor.number_picker import NumberPicker
from ui.lesson_editor.step_form import StepForm
from ui.theme import GAP, SMALL_GAP, styled
from ui.widgets import button, column, named, row, scroll_area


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
    ) -> None:
        super().__init__()
        self._lesson_editor = lesson_editor
        self._document = document
        self._scheduler = scheduler
        self._appearance = appearance
        self._numbers: Recipes = {}  # the chosen step's, from when it last had no mistake
        self.title = line_box("Title of the lesson")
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
        self.area = scroll_area()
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

        parts = self.title, self.steps, tools, self.area, self.picker, self.notices, last
        self.setLayout(column(*parts, margin=GAP, gap=SMALL_GAP))
        styled(self, "panel")

    def _connect(self) -> None:
        self._lesson_editor.refill_needed.connect(self._fill)
        self._lesson_editor.changed.connect(self._review)
        self._lesson_editor.started.connect(self._start_typing)
        self.title.textEdited.connect(self._rename)
        self.steps.currentRowChanged.connect(self._lesson_editor.choose)
        self.form.response.pick_wanted.connect(lambda: self._pick(as_answer=True))
        self.picker.changed.connect(self.changed)
        self.picker.closed.connect(self._picked)

    def _rename(self, title: str) -> None:
        self._lesson_editor.edited.rename(title)
        self._lesson_editor.changed.emit()

    def _start_typing(self) -> None:
        self.show()
        (self.form.title if self.title.text() else self.title).setFocus()

    def _fill(self) -> None:
        self._numbers = {}
        self.picker.hide()
        self.area.show()
        fill_line(self.title, self._lesson_editor.edited.lesson.title)
        self.form.fill()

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

    def _pick(self, as_answer: bool = False) -> None:
        self.picker.open(self._lesson_editor.edited.step, self.form.target_part, as_answer)
        self.area.hide()

    def _picked(self, quote: Quote | None) -> None:
        self.area.show()
        (self.form.response.within if self.picker.as_answer else self.form.target).setFocus()
        self.picker.hide()
        if quote:
            self.form.take_quote(quote, self.picker.as_answer)
        self.changed.emit()

    def wanted(self) -> dict[Hashable, Request]:
        if not self._lesson_editor.on_show:
            return {}
        numbers = requests_of(self._numbers).items()
        return self.picker.wanted() | {(self, name): request for name, request in numbers}

    def draw(self) -> None:
        self.setVisible(self._lesson_editor.on_show)
        if not self._lesson_editor.on_show:
            return
        self.setFixedWidth(min(27 * self._appearance.em, self.window().width() * 2 // 5))
        self.steps.setFixedHeight(4 * self.steps.sizeHintForRow(0) + 2 * self.steps.frameWidth())
        step = self._lesson_editor.edited.step
        problem = self._draw_numbers(step)
        checked, mistake = review(step)
        mistake = self._lesson_editor.unreadable or mistake or problem
        notices = checked.notices if checked else ()
        message = mistake or "\n".join(notices[:2])
        tone: Tone = "error" if mistake else "warning"
        self.notices.show_message(message if self.picker.isHidden() else "", tone)
        self.quote.setEnabled(self.picker.isHidden())
        if not self.picker.isHidden():
            self.picker.draw()

    def _draw_numbers(self, step: Step) -> str:
        """Show the numbers that the step quotes. Returns why they cannot be computed, or ""."""
        results = {name: self._scheduler.result((self, name)) for name in self._numbers}
        values = {}
        problem = ""
        try:
            values = evaluate(self._numbers, results)
        except LabError as error:
            problem = str(error)
        lines = (f"{name} = {fill('{' + name + '}', values, step.answer)}" for name in values)
        self.form.numbers.set_text(", ".join(lines), shrink=True)
        self.form.numbers.setVisible(bool(values))
        return problem

"""The side panel with a lesson's text."""

from collections.abc import Hashable

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QSizePolicy, QSpinBox, QWidget

from app.errors import LabError
from app.lessons import Lesson, Step
from app.lessons.markup import Span, filled
from app.lessons.questions import Describe
from app.lessons.recipes import evaluate, requests_of
from app.limits import MAX_VARIANT
from app.running.experiment import Request
from app.running.scheduler import Scheduler
from app.scenes.navigation import scene_of
from app.words import counted
from ui.banner import Banner
from ui.classroom.answer_box import AnswerBox
from ui.classroom.guide import Guide
from ui.classroom.rich_text import RichText
from ui.dialogs.help import show_term
from ui.document import Document
from ui.icons import IconButton
from ui.look import Look
from ui.widgets import Text, below, button, column, named, row, scroll_area

_PICTURE_CHANGED = "This is not the picture that the question starts from."


class LessonPanel(QWidget):
    menu_wanted = Signal(QPoint)

    def __init__(self, guide: Guide, document: Document, scheduler: Scheduler, look: Look) -> None:
        super().__init__()
        self._guide, self._document, self._scheduler, self._look = guide, document, scheduler, look
        self.values: dict[str, float] = {}
        self.heading, self.title = Text(), Text(bold=True)
        self.question, self.explanation, self.suggestion = RichText(), RichText(), RichText()
        self.answer, self.notices = AnswerBox(), Banner(closable=False)
        self.picture_notice = Banner(closable=False)
        self.formula = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.formula.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.variant = named(QSpinBox(prefix="Variant ", maximum=MAX_VARIANT), "Variant")
        self.variant.setKeyboardTracking(False)
        self.variant.setToolTip("Each variant has numbers of its own. 0 is the lesson as written.")
        self.menu = IconButton("menu", "Worksheet, answers and editing", self._open_menu)
        self.back = button("Back", guide.go_back, "Page Up")
        self.forward = button("Reveal", self._go_forward, "Page Down")
        self.exit = button("Leave", guide.leave, "Go back to your own lab")
        self._lay_out()
        self.variant.valueChanged.connect(guide.set_variant)
        self.answer.edited.connect(lambda: guide.type_answer(self.answer.text))
        self.answer.entered.connect(guide.go_forward)
        for text in (self.question, self.explanation, self.suggestion):
            text.term_chosen.connect(lambda term: show_term(self.window(), term))
        self._shown: object = None
        self._problem = ""
        self.hide()

    def _lay_out(self) -> None:
        content, self.area = QWidget(), scroll_area()
        parts = self.title, self.question, self.answer, self.picture_notice, self.explanation
        content.setLayout(column(*parts, self.formula, self.suggestion, self.notices, None, gap=8))
        self.area.setWidget(content)
        self.area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.area.setAccessibleName("Lesson text")
        top = row(self.heading, self.menu, stretch=self.heading)
        self.setLayout(
            column(top, row(self.variant, None), self.area, row(self.back, self.forward, self.exit))
        )

    def _open_menu(self) -> None:
        self.menu_wanted.emit(below(self.menu))

    def _go_forward(self) -> None:
        if self._guide.at_the_end:
            self._guide.finish()
        else:
            self._guide.go_forward()

    def wanted(self) -> dict[Hashable, Request]:
        numbers = requests_of(step.numbers) if (step := self._guide.step) else {}
        return {(self, name): request for name, request in numbers.items()}

    def _evaluate(self, step: Step) -> None:
        results = {name: self._scheduler.result((self, name)) for name in step.numbers}
        try:
            self.values, self._problem = evaluate(step.numbers, results), ""
        except LabError as error:
            self.values = dict.fromkeys(step.numbers, float("nan"))
            self._problem = f"\n\n{error}"

    def _final_values(self, step: Step) -> dict[str, float]:
        """No answer is marked against the mean of a run that has not ended."""
        runs = [each for each in requests_of(step.numbers).values() if each.experiment.streams]
        running = any(job.request in runs for job in self._scheduler.jobs)
        if running or (runs and self._scheduler.stopped):
            return dict.fromkeys(self.values, float("nan"))
        return self.values

    def draw(self) -> None:
        guide, lesson, step = self._guide, self._guide.lesson, self._guide.step
        self.setVisible(step is not None)
        if step is None or lesson is None:
            self._shown = None
            return
        self._evaluate(step)
        self.setFixedWidth(min(24 * self._look.em, self.window().width() // 3))
        page = id(lesson), guide.index, guide.revealed, guide.answer.committed
        state = page, self.font(), self.width(), self.palette().windowText().color()
        if state != self._shown:
            self._shown = state
            self._turn_page(lesson, step)
        lines = scene_of(step.answer).about_lines
        self.question.set_text(filled(step.ask, self.values, step.question), lines)
        self.answer.draw(guide.answer, guide.revealed, self._final_values(step))
        notice = _PICTURE_CHANGED if guide.picture_changed else ""
        self.picture_notice.show_message(notice, "warning", ("Restore", guide.restore_picture))
        if guide.revealed:
            explanation = filled(step.explain, self.values, step.answer)
            label = [Span("Answer: ", style="bold")] if isinstance(step.response, Describe) else []
            self.explanation.set_text([*label, *explanation, Span(self._problem)], lines)
            suggestion = filled(step.suggestion, self.values, step.answer)
            self.suggestion.set_text([Span("Try: ", style="bold"), *suggestion], lines)

    def _turn_page(self, lesson: Lesson, step: Step) -> None:
        guide, revealed = self._guide, self._guide.revealed
        guide.keep()
        self.heading.set_text(
            f"{lesson.title} · {guide.index + 1}\u00a0of\u00a0{len(lesson.steps)}", afresh=True
        )
        self.title.set_text(step.title, afresh=True)
        with QSignalBlocker(self.variant):
            self.variant.setValue(lesson.variant)
        self.variant.setVisible(lesson.varies and not self._look.presenting)
        self._show_notices(lesson.steps if guide.index == 0 else (step,))
        self.question.setVisible(bool(step.ask))
        self.answer.turn_to(step, guide.answer, revealed)
        self.explanation.setVisible(revealed)
        self.suggestion.setVisible(revealed and bool(step.suggestion))
        self.formula.setVisible(revealed and bool(step.formula))
        if revealed and step.formula:
            self._typeset(step.formula)
        self.forward.setText("Reveal" if not revealed else "Finish" if guide.at_the_end else "Next")
        self.back.setEnabled(guide.index > 0 or (revealed and bool(step.ask)))
        QTimer.singleShot(20, self, self._scroll_to_the_answer)

    def _show_notices(self, steps: tuple[Step, ...]) -> None:
        """Step 1 shows the notices of every step, so that an author sees them on opening."""
        notices = [notice for each in steps for notice in each.notices]
        if len(notices) > 4:
            notices[4:] = [f"Mend these to see {counted(len(notices) - 4, 'more notice')}."]
        self.notices.show_message("\n\n".join(notices), "warning")

    def _scroll_to_the_answer(self) -> None:
        answer = self.answer if self.answer.isVisible() else self.explanation
        self.area.verticalScrollBar().setValue(answer.y() if self._guide.revealed else 0)

    def _typeset(self, tex: str) -> None:
        from app.plotting.formula import formula_png  # Matplotlib loads slowly

        ratio, colour = self.devicePixelRatioF(), self.palette().windowText().color().name()
        self.formula.clear()
        self.formula.setAccessibleName(tex)
        with self._document.refusing():
            picture = QPixmap()
            picture.loadFromData(formula_png(tex, 1.2 * self._look.em * ratio, colour))
            room = round((self.maximumWidth() - self._look.em * 1.5) * ratio)
            if picture.width() > room:
                picture = picture.scaledToWidth(room, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
            self.formula.setPixmap(picture)

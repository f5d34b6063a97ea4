"""The side panel with a lesson's text."""

from collections.abc import Hashable

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QPushButton, QSizePolicy, QWidget

from app.errors import LabError
from app.lessons import Lesson, Step
from app.lessons.markup import Span, filled
from app.lessons.questions import Describe
from app.lessons.recipes import evaluate, requests_of
from app.running.experiment import Request
from app.running.scheduler import Scheduler
from app.scenes.navigation import scene_of
from app.words import counted, shortened
from ui.appearance import Appearance
from ui.banner import Banner
from ui.controls.variant_box import VariantBox
from ui.dialogs.earlier_answers import show_earlier_answers
from ui.document import Document
from ui.icons import IconButton
from ui.lessons.answer_box import AnswerBox
from ui.lessons.lesson_bar import LessonBar
from ui.lessons.lesson_player import LessonPlayer
from ui.lessons.rich_text import RichText
from ui.lessons.student_form import StudentForm
from ui.lessons.text_area import TextArea
from ui.theme import GAP, LARGE_GAP, MARGIN, Style, styled
from ui.widgets import Text, below, button, column, row

_REWRITTEN = "This question has changed, so your earlier answer does not count."
_PICTURE_CHANGED = "This is not the picture that the question starts from."
_FEEDBACK_STYLES: dict[bool | None, Style] = {True: "good", False: "bad", None: "info"}
_WIDTH_EMS = 30


class LessonPanel(QFrame):
    menu_wanted = Signal(QPoint)

    def __init__(
        self,
        player: LessonPlayer,
        document: Document,
        scheduler: Scheduler,
        appearance: Appearance,
    ) -> None:
        super().__init__()
        self._player = player
        self._document = document
        self._scheduler = scheduler
        self._appearance = appearance
        self.values: dict[str, float] = {}
        self.bar = LessonBar(player, appearance)  # the window puts it in place of the tabs
        self.title = styled(Text(), "heading")
        self.title.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # the arrow keys then scroll the text
        self.question = styled(RichText(), "lead")
        self.feedback = QFrame()
        self.explanation = styled(RichText(), "lead")
        self.suggestion = styled(RichText(), "lead")
        self.answer = AnswerBox()
        self.notices = Banner(closable=False)
        self.picture_notice = Banner(closable=False)
        self.formula = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.formula.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.variant = VariantBox()
        self.student = styled(Text(), "muted")
        self.student.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.change_student = button("Change", player.change_student, "Let another student work")
        styled(self.change_student, "link")
        self.change_student.setAccessibleName("Change student")
        self.student_form = StudentForm(player, document)
        self.rewritten = Banner(closable=False)
        self.menu = IconButton("menu", "Worksheet, answers and editing", self._open_menu)
        self.back = styled(button("Back", player.go_back, "Page Up"), "link")
        self.forward = styled(QPushButton("Reveal"), "primary")
        self.forward.setToolTip("Page Down")
        self.forward.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.forward.setAutoDefault(True)  # so that Enter presses it
        self.forward.clicked.connect(self._go_forward)
        self._lay_out()
        self.variant.editingFinished.connect(self._take_variant)
        self.answer.refused.connect(lambda text: document.inform(text, "error"))
        self.answer.edited.connect(lambda: player.type_answer(self.answer.text))
        self.answer.entered.connect(player.go_forward)
        self._shown: object = None
        self._step_shown: Step | None = None
        self._problem = ""
        self.hide()

    def _lay_out(self) -> None:
        answers = self.answer.given, self.answer.right
        self.feedback.setLayout(column(*answers, self.explanation, self.formula, margin=12))
        content = QWidget()
        asking = self.title, self.question, self.answer, self.picture_notice, self.rewritten
        telling = self.feedback, self.suggestion, self.notices
        content.setLayout(column(*asking, *telling, gap=12))
        self.area = TextArea(content)
        self._variant_label = styled(QLabel("Variant"), "muted")
        self._student_row = QWidget()
        whose = self._variant_label, self.variant, self.student, self.change_student
        self._student_row.setLayout(row(*whose, stretch=self.student))
        buttons = row(self.forward, self.back, None, self.menu, gap=GAP)
        parts = self.student_form, self.area, buttons, None, self._student_row
        layout = column(*parts, gap=LARGE_GAP)
        layout.setContentsMargins(MARGIN, MARGIN, MARGIN, GAP)
        self.setLayout(layout)
        styled(self, "panel")

    def _take_variant(self) -> None:
        """If the typed variant is refused, the box goes back to the one on show."""
        if self.variant.isModified() and self._player.lesson:
            self.variant.setModified(False)
            with self._document.reporting_errors():
                self._player.set_variant(self.variant.variant())
            self.variant.show_variant(self._player.lesson.variant)

    def _read_earlier_answer(self) -> None:
        self.rewritten.show()  # a banner hides at a click
        self.show_earlier_answers()

    def show_earlier_answers(self) -> None:
        player = self._player
        player.keep()
        if player.lesson is None:
            return
        variant = player.lesson.variant
        if not (answers := player.progress.earlier(variant)):
            self._document.inform("You have no earlier answers here.")
            return
        can_undo = player.progress.round_set_aside(variant) is not None
        show_earlier_answers(self.window(), answers, player.undo_start_again if can_undo else None)

    def _open_menu(self) -> None:
        self.menu_wanted.emit(below(self.menu))

    def _go_forward(self) -> None:
        """No answer is locked if a variant or a setting that was still being typed is refused."""
        if not self._document.finish_typing():
            return
        if self._player.at_the_end:
            self._player.finish()
        else:
            self._player.go_forward()

    def wanted(self) -> dict[Hashable, Request]:
        numbers = requests_of(step.numbers) if (step := self._player.step) else {}
        return {(self, name): request for name, request in numbers.items()}

    def _evaluate(self, step: Step) -> None:
        results = {name: self._scheduler.result((self, name)) for name in step.numbers}
        try:
            self.values = evaluate(step.numbers, results)
            self._problem = ""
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
        player = self._player
        lesson = self._player.lesson
        step = self._player.step
        self.setVisible(step is not None)
        if step is None or lesson is None:
            self._shown = None
            self._step_shown = None
            self.student_form.hide()
            return
        self._evaluate(step)
        self.setFixedWidth(min(_WIDTH_EMS * self._appearance.em, self.window().width() * 3 // 8))
        if player.needs_student:
            self._ask_for_student()
            return
        page = (
            id(lesson),
            player.index,
            player.revealed,
            player.answer.committed,
            player.student,
        )
        state = page, self.font(), self.width(), self.palette().windowText().color()
        if state != self._shown:
            self._shown = state
            self._turn_page(lesson, step)
        elif not player.typing and player.answer.text != self.answer.text:  # by another window
            self.answer.turn_to(step, player.answer, player.revealed)
        self._draw_texts(step)

    def _draw_texts(self, step: Step) -> None:
        """The texts quote numbers, which may change as results arrive."""
        player = self._player
        lines = scene_of(step.answer).about_lines
        self.question.set_text(filled(step.ask, self.values, step.question), lines)
        self.title.setAccessibleName(f"{step.title}\n{self.question.words}")
        correct = self.answer.draw(player.answer, player.revealed, self._final_values(step))
        styled(self.feedback, _FEEDBACK_STYLES[correct])
        notice = _PICTURE_CHANGED if player.picture_changed else ""
        self.picture_notice.show_message(notice, "warning", ("Restore", player.restore_picture))
        if player.revealed:
            explanation = filled(step.explain, self.values, step.answer)
            label = [Span("Answer: ", style="bold")] if isinstance(step.response, Describe) else []
            self.explanation.set_text([*label, *explanation, Span(self._problem)], lines)
            suggestion = filled(step.suggestion, self.values, step.answer)
            self.suggestion.set_text([Span("Try: ", style="bold"), *suggestion], lines)

    def _ask_for_student(self) -> None:
        self._shown = None
        self._step_shown = None
        self.bar.draw()
        for each in (self._student_row, self.area, self.back, self.forward):
            each.hide()
        if self.student_form.isHidden():
            self.student_form.ask()
            QTimer.singleShot(0, self, self.student_form.name.setFocus)

    def _show_student_row(self, lesson: Lesson) -> None:
        student = self._player.student
        self.student_form.hide()
        self.variant.show_variant(lesson.variant)
        self.variant.setVisible(lesson.varies)
        self._variant_label.setVisible(lesson.varies)
        self.student.set_text(
            shortened(student.name or "No name", 24) if student else "", afresh=True
        )
        self.change_student.setVisible(student is not None)
        self._student_row.setVisible(not self._appearance.presenting)
        for each in (self.area, self.forward):
            each.show()

    def _turn_page(self, lesson: Lesson, step: Step) -> None:
        player = self._player
        revealed = self._player.revealed
        player.keep()
        self._move_keyboard(step)
        self.bar.draw()
        self.title.set_text(step.title, afresh=True)
        self._show_student_row(lesson)
        was_rewritten = player.progress.rewritten(lesson.variant, player.index)
        notice = _REWRITTEN if was_rewritten and not player.answer.committed else ""
        self.rewritten.show_message(notice, "warning", ("Read…", self._read_earlier_answer))
        self._show_notices(lesson.steps if player.index == 0 else (step,))
        self.question.setVisible(bool(step.ask))
        self.answer.turn_to(step, player.answer, revealed)
        self.feedback.setVisible(revealed or player.answer.committed)
        self.explanation.setVisible(revealed)
        self.suggestion.setVisible(revealed and bool(step.suggestion))
        self.formula.setVisible(revealed and bool(step.formula))
        if revealed and step.formula:
            self._typeset(step.formula)
        if not revealed:
            self.forward.setText("Reveal")
        else:
            self.forward.setText("Finish" if player.at_the_end else "Next")
        self.back.setVisible(player.index > 0 or (revealed and bool(step.ask)))
        QTimer.singleShot(20, self, self._scroll_to_the_answer)

    def _move_keyboard(self, step: Step) -> None:
        """A step begins at its title, so Tab leads to the answers, and from them to the buttons.

        This waits until the window has been drawn, since that may move the keyboard too.
        """
        focused = QApplication.focusWidget()
        has_answered = self._player.revealed and focused and self.answer.isAncestorOf(focused)
        if step is not self._step_shown or has_answered:
            QTimer.singleShot(0, self, self.title.setFocus)
        self._step_shown = step

    def _show_notices(self, steps: tuple[Step, ...]) -> None:
        """Step 1 shows the notices of every step, so that an author sees them on opening."""
        notices = [notice for each in steps for notice in each.notices]
        if len(notices) > 4:
            notices[4:] = [f"Mend these to see {counted(len(notices) - 4, 'more notice')}."]
        self.notices.show_message("\n\n".join(notices), "warning")

    def _scroll_to_the_answer(self) -> None:
        self.area.verticalScrollBar().setValue(self.feedback.y() if self._player.revealed else 0)

    def _typeset(self, tex: str) -> None:
        from app.plotting.formula import formula_png  # Matplotlib loads slowly

        ratio = self.devicePixelRatioF()
        colour = self.palette().windowText().color().name()
        self.formula.clear()
        self.formula.setAccessibleName(tex)
        with self._document.reporting_errors():
            picture = QPixmap()
            picture.loadFromData(formula_png(tex, 1.2 * self._appearance.em * ratio, colour))
            room = round((self.maximumWidth() - 4 * MARGIN) * ratio)
            if picture.width() > room:
                picture = picture.scaledToWidth(room, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
            self.formula.setPixmap(picture)

"""The side panel with a lesson's step: the question, the answer, the result and the buttons."""

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QFrame, QPushButton, QWidget

from app.lessons import Lesson, Step
from app.lessons.responses.questions import Estimate
from app.lessons.responses.sketches import Sketch
from app.lessons.stored_answers.homework_answers import points_in_words, why_unreadable
from app.lessons.text.bounds import Values
from app.lessons.text.markup import Span, filled
from app.scenes.navigation import scene_of
from app.words import counted
from ui.appearance import Appearance
from ui.banner import Banner
from ui.dialogs.earlier_answers import show_earlier_answers
from ui.document import Document
from ui.icons import IconButton
from ui.lessons.answer_box import AnswerBox
from ui.lessons.feedback_box import FeedbackBox
from ui.lessons.homework_form import HomeworkForm
from ui.lessons.homework_row import HomeworkRow
from ui.lessons.lesson_bar import LessonBar
from ui.lessons.lesson_player import LessonPlayer
from ui.lessons.rich_text import RichText
from ui.lessons.student_form import StudentForm
from ui.lessons.student_row import StudentRow
from ui.lessons.text_scroll_area import FittedScrollArea
from ui.theme import GAP, LARGE_GAP, MARGIN, SCROLL_BAR, SMALL_GAP, styled
from ui.widgets import Text, below, button, column, row

_REWRITTEN = "This question has changed, so your earlier answer does not count."
_PICTURE_CHANGED = "This is not the picture that the question starts from."
_WHOLE_SKETCH = ". Draw the whole curve, since a short sketch counts as wrong."
_WIDTH_EMS = 30


class LessonPanel(QFrame):
    menu_wanted = Signal(QPoint)

    def __init__(self, player: LessonPlayer, document: Document, appearance: Appearance) -> None:
        super().__init__()
        self._player = player
        self._document = document
        self._appearance = appearance
        self.values: Values = {}
        self.bar = LessonBar(player, appearance)  # the window puts it in place of the tabs
        self.title = styled(Text(), "heading")
        self.title.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # the arrow keys then scroll the text
        self.points = styled(Text(), "muted")
        self.number_notice = Banner(closable=False)
        self.question = styled(RichText(), "lead")
        self.answer = AnswerBox()
        self.feedback = FeedbackBox(player, document, appearance)
        self.suggestion = styled(RichText(), "lead")
        self.notices = Banner(closable=False)
        self.picture_notice = Banner(closable=False)
        self.rewritten = Banner(closable=False)
        self.student_form = StudentForm(player, document)
        self.student_row = StudentRow(player, document)
        self.homework_form = HomeworkForm(player, document)
        self.homework_row = HomeworkRow(player, self.homework_form.correct)
        self.menu = IconButton("menu", "Worksheet, answers and editing", self._open_menu)
        self.back = styled(button("Back", player.go_back, "Page Up"), "link")
        self.give_up = button("Reveal", player.checker.give_up, "Show the right answer now")
        styled(self.give_up, "link")
        self.forward = styled(QPushButton("Check"), "primary")
        self.forward.setToolTip("Page Down")
        self.forward.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.forward.setAutoDefault(True)  # so that Enter presses it
        self.forward.clicked.connect(self._go_forward)
        self._lay_out()
        self.answer.refused.connect(lambda text: document.inform(text, "error"))
        self.answer.edited.connect(self._take_answer)
        self.answer.entered.connect(player.go_forward)
        document.changed.connect(self._hide_without_lesson)
        self._shown: object = None
        self._step_shown: Step | None = None
        self.hide()

    def _lay_out(self) -> None:
        content = QWidget()
        asking = self.title, self.points, self.notices, self.rewritten, self.question, self.answer
        telling = self.number_notice, self.feedback, self.suggestion
        content.setLayout(column(*asking, *telling, gap=12))
        self.area = FittedScrollArea(content)
        buttons = row(self.forward, self.give_up, self.back, None, self.menu, gap=SMALL_GAP)
        # The warning comes and goes during an answer, so it lies below all that is clicked.
        foot = self.picture_notice, None, self.student_row, self.homework_row
        forms = self.student_form, self.homework_form
        layout = column(*forms, self.area, buttons, *foot, gap=LARGE_GAP)
        layout.setContentsMargins(MARGIN, MARGIN, MARGIN - SCROLL_BAR, GAP)
        self.setLayout(layout)
        styled(self, "panel")

    def _hide_without_lesson(self) -> None:
        """The next frame would be too late, since a click may come before it."""
        if self._player.lesson is None:
            self.hide()

    def _take_answer(self) -> None:
        self._player.type_answer(self.answer.text)
        if self._player.is_homework:
            self.draw()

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
        bring_back = player.rounds.undo_start_again if can_undo else None
        show_earlier_answers(self.window(), answers, bring_back)

    def _open_menu(self) -> None:
        self.menu_wanted.emit(below(self.menu))

    def _go_forward(self) -> None:
        """No answer is checked if a variant or a setting that was still being typed is refused."""
        if self._document.finish_typing():
            self._player.go_forward()

    def draw(self) -> None:
        player = self._player
        lesson = player.lesson
        step = player.step
        self.setVisible(step is not None and not player.on_last_page)
        if lesson:
            self.bar.draw()
        if step is None or lesson is None or player.on_last_page:
            self._shown = None
            self._step_shown = None
            self.student_form.hide()
            self.homework_form.hide()
            return
        self.setFixedWidth(min(_WIDTH_EMS * self._appearance.em, self.window().width() * 3 // 8))
        self.homework_row.draw()
        if player.needs_student:
            self._ask_for_student()
            return
        answer = player.answer
        page = id(lesson), player.index, player.revealed, answer.committed, answer.first
        look = self.font(), self.width(), self.palette().windowText().color()
        state = page, look, player.student, player.presenting
        if state != self._shown:
            self._shown = state
            self._turn_page(lesson, step)
        elif not step.on_picture and player.answer_text != self.answer.text:  # by another window
            self._show_answer_box(step)
        self._draw_texts(step)
        self._draw_buttons(step)

    def _draw_texts(self, step: Step) -> None:
        """The texts quote numbers, which may change as results arrive."""
        player = self._player
        if player.is_homework:
            self.values = {}
            self.feedback.hide()
        else:
            pending = player.checker.on_show
            self.values = pending.verdict.values
            self.feedback.draw(step, pending.verdict, pending.problem)
        self.number_notice.show_message(self._remark_on_number(step), "warning")
        lines = scene_of(step.answer).about_lines
        self.question.set_text(filled(step.ask, self.values, step.question), lines)
        self.answer.draw(self.values)
        aside = self.points if player.is_homework else self.feedback.verdict
        spoken = step.title, self.question.words, aside.words
        self.title.setAccessibleName("\n".join(filter(None, spoken)))
        notice = _PICTURE_CHANGED if player.picture_changed else ""
        self.picture_notice.show_message(notice, "warning", ("Restore", player.restore_picture))
        if player.revealed:
            suggestion = filled(step.suggestion, self.values, step.answer)
            self.suggestion.set_text([Span("Try: ", style="bold"), *suggestion], lines)

    def _remark_on_number(self, step: Step) -> str:
        """Homework has no Check, so a doubtful number is pointed out while it is typed."""
        text = self._player.answer_text
        if not (self._player.is_homework and text and isinstance(step.response, Estimate)):
            return ""
        return why_unreadable(step, text) or step.response.doubt(text)

    def _draw_buttons(self, step: Step) -> None:
        player = self._player
        is_waiting = player.checker.is_waiting
        if player.is_homework:
            label = "Review and hand in" if player.at_the_end else "Next"
        elif player.revealed:
            label = "Finish" if player.at_the_end else "Next"
        elif not player.answer_is_open:
            label = "Reveal"
        else:
            label = "Checking…" if is_waiting else "Check"
        self.forward.setText(label)
        awaits_own_mark = self.feedback.awaits_own_mark and not player.is_homework
        styled(self.forward, "link" if awaits_own_mark else "primary")
        may_give_up = bool(player.answer.first) or is_waiting or player.presenting
        self.give_up.setVisible(player.answer_is_open and may_give_up and not player.is_homework)
        self.back.setVisible(player.index > 0 or (player.revealed and bool(step.ask)))

    def _ask_for_student(self) -> None:
        self._shown = None
        self._step_shown = None
        for each in (self.student_row, self.area, self.back, self.forward, self.give_up):
            each.hide()
        self.picture_notice.hide()
        is_homework = self._player.is_homework
        (self.student_form if is_homework else self.homework_form).hide()
        form = self.homework_form if is_homework else self.student_form
        if form.isHidden():
            form.ask()
            QTimer.singleShot(0, self, form.name.setFocus)

    def _show_answer_box(self, step: Step) -> None:
        player = self._player
        self.answer.turn_to(
            step, player.answer_text, first=player.answer.first, is_open=player.answer_is_open
        )
        self.answer.setVisible(player.asking and bool(step.response) and not step.on_picture)

    def _turn_page(self, lesson: Lesson, step: Step) -> None:
        player = self._player
        revealed = player.revealed
        player.keep()
        self._move_keyboard(step)
        self.title.set_text(step.title, afresh=True)
        rule = _WHOLE_SKETCH if isinstance(step.response, Sketch) else ""
        self.points.set_text(points_in_words(step.points) + rule, shrink=True)
        self.points.setVisible(player.is_homework and step.response is not None)
        self.student_form.hide()
        self.homework_form.hide()
        self.student_row.draw(lesson)
        self.area.show()
        self.forward.show()
        was_rewritten = player.progress.rewritten(lesson.variant, player.index)
        notice = _REWRITTEN if was_rewritten and not player.answer.committed else ""
        self.rewritten.show_message(notice, "warning", ("Read…", self._read_earlier_answer))
        self._show_notices(lesson.steps if player.index == 0 else (step,))
        self._size_texts(make_room=revealed and player.presenting)
        self.question.setVisible(bool(step.ask))
        self._show_answer_box(step)
        self.suggestion.setVisible(revealed and bool(step.suggestion))
        self.feedback.show_formula(step.formula if revealed else "", self.maximumWidth())
        QTimer.singleShot(20, self, self._scroll_to_the_result)

    def _size_texts(self, *, make_room: bool) -> None:
        """In a presentation's large type, a question and its explanation fit only if smaller."""
        styled(self.question, "small" if make_room else "lead")
        for text in (self.feedback.explanation, self.suggestion):
            styled(text, None if make_room else "lead")

    def _move_keyboard(self, step: Step) -> None:
        """A step begins at its title, so Tab leads to the answers, and from them to the buttons.

        This waits until the window has been drawn, since that may move the keyboard too.
        """
        focused = QApplication.focusWidget()
        was_answering = focused and (self.answer.isAncestorOf(focused) or focused is self.give_up)
        if step is not self._step_shown or (self._player.revealed and was_answering):
            QTimer.singleShot(0, self, self.title.setFocus)
        self._step_shown = step

    def _show_notices(self, steps: tuple[Step, ...]) -> None:
        """Step 1 shows the notices of every step, so that an author sees them on opening."""
        notices = [notice for each in steps for notice in each.notices]
        if len(notices) > 4:
            notices[4:] = [f"Mend these to see {counted(len(notices) - 4, 'more notice')}."]
        self.notices.show_message("\n\n".join(notices), "warning")

    def _scroll_to_the_result(self) -> None:
        self.area.verticalScrollBar().setValue(0 if self.feedback.isHidden() else self.feedback.y())

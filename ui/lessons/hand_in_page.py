"""The last page of homework: which questions are open, and the button that hands it in."""

from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from app.lessons import Lesson
from app.lessons.stored_answers.homework_answers import (
    open_steps,
    points_in_words,
    state_of,
    why_unreadable,
)
from app.words import counted, isolated
from ui.appearance import Appearance
from ui.banner import Banner
from ui.lessons.lesson_player import LessonPlayer
from ui.lessons.question_list import QuestionLine, QuestionList
from ui.tab_order import order_tab_key
from ui.theme import GAP, LARGE_GAP, MARGIN, styled
from ui.widgets import Text, button, centred, column, row

_WIDTH_EMS = 54
_BEFORE = "Hand in writes one PDF file, which you then upload yourself."
_CHANGED = "Your answers have changed since you handed in. Hand in again, and upload the new file."


def _what_to_do_with(path: Path) -> str:
    return (
        f"Your hand-in is saved as {path}\n"
        "Nothing has been sent yet. Upload that very file: a print, a scan or a picture of it "
        "cannot be marked. If you change an answer, hand in again."
    )


class HandInPage(QWidget):
    home_wanted = Signal()
    hand_in_wanted = Signal()

    def __init__(self, player: LessonPlayer, appearance: Appearance) -> None:
        super().__init__()
        self._player = player
        self._appearance = appearance
        self._shown: object = None
        self._handed_in: dict[object, tuple[Path, tuple[str, ...]]] = {}  # file and answers
        self.headline = styled(Text(), "title")
        self.who = styled(Text(), "lead")
        self._questions = QuestionList(player, appearance, sign_ems=1.1)
        self.notice = Banner(closable=False)
        self.hand_in = styled(button("Hand in…", self.hand_in_wanted.emit), "primary")
        self.hand_in.setAutoDefault(True)  # so that Enter presses it
        self.home = button("Home", self.home_wanted.emit)
        self.back = styled(button("Back", player.go_back, "Page Up"), "link")
        sign_out = button("Sign out", player.change_student, "Let another student work")
        self.sign_out = styled(sign_out, "link")
        buttons = row(self.hand_in, self.home, self.back, None, self.sign_out, gap=GAP)
        parts = self.headline, self.who, self._questions, self.notice, buttons
        self._content = QWidget()
        lines = column(None, *parts, None, margin=MARGIN, gap=LARGE_GAP, stretch=self._questions)
        self._content.setLayout(lines)
        self.setLayout(centred(self._content))
        self.hide()

    @property
    def _whose(self) -> object:
        return self._player.student, self._player.path

    def show_handed_in(self, path: Path, answers: tuple[str, ...]) -> None:
        self._handed_in[self._whose] = path, answers
        self._player.show_last_page()

    def draw(self) -> None:
        player = self._player
        lesson = player.lesson
        is_opening = self.isHidden()
        self.setVisible(player.on_last_page and player.is_homework)
        if lesson is None or self.isHidden():
            self._shown = None
            return
        texts = player.answer_texts
        student = player.student
        last = self._handed_in.get(self._whose)
        state = id(lesson), texts, student, last, self._appearance.em
        if state == self._shown:
            return
        self._shown = state
        self._content.setMaximumWidth(_WIDTH_EMS * self._appearance.em)
        still_open = counted(len(open_steps(lesson, texts)), "question")
        headline = f"{still_open} still open" if open_steps(lesson, texts) else "All answered"
        self.headline.set_text(headline, shrink=True)
        who = f"{isolated(student.name)}, student number {student.number}" if student else ""
        self.who.set_text(who, shrink=True)
        self._show_questions(lesson, texts)
        if last is None:
            self.notice.show_message(_BEFORE)
        elif last[1] == texts:
            self.notice.show_message(_what_to_do_with(last[0]))
        else:
            self.notice.show_message(_CHANGED, "warning")
        self.hand_in.setText("Hand in again…" if last else "Hand in…")
        self.hand_in.setEnabled(student is not None)
        order_tab_key(self)
        if is_opening:
            QTimer.singleShot(0, self, self.hand_in.setFocus)

    def _show_questions(self, lesson: Lesson, texts: tuple[str, ...]) -> None:
        lines = []
        for place, (step, text) in enumerate(zip(lesson.steps, texts, strict=True)):
            if step.response is None:
                continue
            state = state_of(step, text)
            said = "Not a number" if why_unreadable(step, text) else state.value
            points = points_in_words(step.points)
            lines.append(QuestionLine(place, state, f"{said} · worth {points}"))
        self._questions.draw(lines)

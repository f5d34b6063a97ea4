"""A lesson's last page: the score, what was learnt, and the way to the next lesson."""

from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from app import lessons
from app.lessons import Lesson
from app.lessons.stored_answers.score import Score
from app.lessons.stored_answers.sheets import Outcome
from app.lessons.text.markup import Span, spans
from app.scenes.navigation import scene_of
from app.words import counted
from ui.appearance import Appearance
from ui.lessons.lesson_player import LessonPlayer
from ui.lessons.question_list import QuestionLine, QuestionList
from ui.lessons.rich_text import RichText
from ui.tab_order import order_tab_key
from ui.theme import GAP, LARGE_GAP, MARGIN, styled
from ui.widgets import Text, button, centred, column, row, rule

_WIDTH_EMS = 54


def _headline(score: Score) -> str:
    if score.count(Outcome.OPEN) == len(score.results):
        return "The end of the lesson"
    return f"{score.words} right " + ("on a repeat" if score.repeated else "at the first try")


def _remark(score: Score) -> str:
    remarks = []
    if score.repeated:
        remarks.append(f"You had tried {counted(score.repeated, 'question')} before Start again.")
    if score.count(Outcome.UNMARKED):
        remarks.append("An answer that is not marked does not count yet.")
    return " ".join(remarks)


class LastPage(QWidget):
    home_wanted = Signal()
    export_wanted = Signal()

    def __init__(self, player: LessonPlayer, appearance: Appearance) -> None:
        super().__init__()
        self._player = player
        self._appearance = appearance
        self._shown: object = None
        self._following: Path | None = None
        self.score = styled(Text(), "title")
        self.remark = styled(Text(), "muted")
        self._results = QuestionList(player, appearance, sign_ems=1.4)
        self._learnt_heading = styled(Text("What you have learnt"), "subheading")
        self.learnt = [styled(RichText(), "lead") for _ in range(3)]
        self.next_lesson = styled(button("", self._open_next_lesson), "primary")
        self.home = button("Home", self.home_wanted.emit)
        self.export = styled(button("Export my answers…", self.export_wanted.emit), "link")
        self.back = styled(button("Back", player.go_back, "Page Up"), "link")
        for each in (self.next_lesson, self.home):
            each.setAutoDefault(True)  # so that Enter presses it
        buttons = row(self.next_lesson, self.home, self.export, self.back, None, gap=GAP)
        learnt = column(self._learnt_heading, *self.learnt, gap=GAP)
        parts = self.score, self.remark, self._results, rule(), learnt, buttons
        self._content = QWidget()
        lines = column(None, *parts, None, margin=MARGIN, gap=LARGE_GAP, stretch=self._results)
        self._content.setLayout(lines)
        self.setLayout(centred(self._content))
        self.hide()

    def _open_next_lesson(self) -> None:
        if following := self._following:
            self._player.leave()
            self._player.open(following)

    def draw(self) -> None:
        player = self._player
        lesson = player.lesson
        is_opening = self.isHidden()
        self.setVisible(player.on_last_page and not player.is_homework)
        if lesson is None or self.isHidden():
            self._shown = None
            return
        score = player.score
        state = id(lesson), score, self._appearance.em
        if state == self._shown:
            return
        self._shown = state
        self._content.setMaximumWidth(_WIDTH_EMS * self._appearance.em)
        self.score.set_text(_headline(score), shrink=True)
        self.remark.set_text(_remark(score), shrink=True)
        self.remark.setVisible(bool(self.remark.words))
        self._show_results(score)
        self._show_learnt(lesson)
        self._show_buttons()
        order_tab_key(self)
        if is_opening:
            first = self.next_lesson if self._following else self.home
            QTimer.singleShot(0, self, first.setFocus)

    def _show_results(self, score: Score) -> None:
        texts = self._player.answer_texts
        lines = []
        for place, result in score.results.items():
            was_skipped = result is Outcome.WRONG and not texts[place]
            lines.append(QuestionLine(place, result, "No answer" if was_skipped else result.value))
        self._results.draw(lines)
        self._results.setVisible(score.count(Outcome.OPEN) < len(score.results))

    def _show_learnt(self, lesson: Lesson) -> None:
        about_lines = scene_of(lesson.steps[-1].answer).about_lines
        self._learnt_heading.setVisible(bool(lesson.learnt))
        for place, label in enumerate(self.learnt):
            label.setVisible(place < len(lesson.learnt))
        for label, line in zip(self.learnt, lesson.learnt, strict=False):
            label.set_text([Span("• "), *spans(line)], about_lines)

    def _show_buttons(self) -> None:
        player = self._player
        self._following = lessons.following(player.path) if player.path else None
        if self._following:
            self.next_lesson.setText(f"Next lesson: {lessons.title_of(self._following)}")
        self.next_lesson.setVisible(self._following is not None)
        self.home.setText("Editor" if player.is_preview else "Home")
        styled(self.home, None if self._following else "primary")
        self.export.setVisible(player.student is not None)

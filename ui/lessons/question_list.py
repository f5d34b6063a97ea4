"""The list of questions on the last page of a lesson or of homework."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from app.lessons.stored_answers.sheets import Outcome
from app.words import shortened
from ui.appearance import Appearance
from ui.lessons.lesson_player import LessonPlayer
from ui.lessons.result_sign import ResultSign
from ui.theme import styled
from ui.widgets import ScrollArea, Text, button, column, row, without_mnemonic


class QuestionLine(NamedTuple):
    place: int  # of its step, from 0
    outcome: Outcome
    remark: str


class QuestionList(ScrollArea):
    """Each question's line leads back to its step."""

    def __init__(self, player: LessonPlayer, appearance: Appearance, *, sign_ems: float) -> None:
        super().__init__()
        self._player = player
        self._appearance = appearance
        self._sign_ems = sign_ems

    def draw(self, lines: list[QuestionLine]) -> None:
        table = QWidget()
        table.setLayout(column(*map(self._row, lines), gap=0))
        self.setWidget(table)
        self.setMaximumHeight(table.sizeHint().height())

    def _row(self, line: QuestionLine) -> QBoxLayout:
        lesson = self._player.lesson
        assert lesson
        sign = ResultSign(self._appearance, ems=self._sign_ems)
        sign.show_result(line.outcome)
        title = without_mnemonic(shortened(lesson.steps[line.place].title, 50))
        link = button(f"{line.place + 1}. {title}", partial(self._player.go_to, line.place))
        remark = styled(Text(line.remark), "muted")
        remark.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        return row(sign, styled(link, "link"), remark, stretch=remark)

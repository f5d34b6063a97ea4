"""The top of Home: the live disc, two sentences on what this is, and the main button."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QPushButton, QWidget

from ui.appearance import Appearance
from ui.home.live_disc import LiveDisc
from ui.theme import GAP, MARGIN, Style, styled
from ui.widgets import column, row

_QUESTION = "How does a machine learn from examples?"
_SENTENCES = (
    "This is a lab for the simplest learning machine, the <b>perceptron</b>: an arrow that splits "
    "its inputs in two. We call that machine the <b style='color: {student}'>student</b>, since it "
    "learns from the examples of a <b>teacher</b>, another perceptron: click in an "
    "<b style='color: {wedge}'>amber wedge</b>, where they disagree, and watch it turn."
)
_KEY = (
    "The teacher labels examples <span style='color: {positive}'>●</span> or "
    "<span style='color: {negative}'>▲</span>."
)
_AFTER_A_MISTAKE = "The student was wrong, so it turned."
_AFTER_NO_MISTAKE = "The student was right, so it stayed."
_DISC_EMS = 18
_WORDS_EMS = 47  # the greatest width of the words
_BUTTONS_EMS = 44  # the least width at which all the buttons stand in one row


def _button(text: str, style: Style | None) -> QPushButton:
    made = styled(QPushButton(text), style)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(True)  # so that Enter presses it
    return made


class Introduction(QWidget):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self.disc = LiveDisc(appearance)
        self._counts = self.disc.counts
        self.remark = styled(QLabel(wordWrap=True), "small")
        self.remark.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.sentences = styled(QLabel(wordWrap=True), "lead")
        self.main_button = _button("", "primary")
        self.table_button = _button("Open your own table", None)
        self.scenes_button = _button("Every scene ↓", "link")
        self.figures_button = _button("The papers’ figures ↓", "link")
        question = styled(QLabel(_QUESTION, wordWrap=True), "title")
        actions = row(self.main_button, self.table_button, None, gap=GAP)
        links = row(self.scenes_button, self.figures_button, None, gap=GAP)
        self._buttons = row(actions, links, gap=GAP, stretch=links)
        self._buttons.setContentsMargins(0, GAP, 0, 0)
        self._words = QWidget()
        self._words.setLayout(column(None, question, self.sentences, self._buttons, None, gap=GAP))
        picture = column(None, self.disc, self.remark, None, gap=0)
        self.setLayout(row(None, picture, self._words, None, gap=MARGIN))
        self.setMinimumWidth(1)  # the parts are fitted to the width, and must not hold it up
        appearance.changed.connect(self._restyle)
        self.disc.document.changed.connect(self._show_remark)
        self._restyle()

    def _restyle(self) -> None:
        palette = self._appearance.palette
        colours = {"student": palette.text("rule"), "wedge": palette.text("amber")}
        self.sentences.setText(_SENTENCES.format_map(colours))
        self._show_remark()
        self._fit()

    def _show_remark(self) -> None:
        """What the marks are, or what the student did with the example that has just come."""
        before, now = self._counts, self.disc.counts
        if now.examples == before.examples + 1:
            corrected = now.corrections > before.corrections
            self.remark.setText(_AFTER_A_MISTAKE if corrected else _AFTER_NO_MISTAKE)
        else:
            colour = self._appearance.palette.text
            self.remark.setText(
                _KEY.format(positive=colour("positive"), negative=colour("negative"))
            )
        self._counts = now

    def _fit(self) -> None:
        em = self._appearance.em
        side = min(_DISC_EMS * em, self.width() * 3 // 10)
        self.disc.setFixedSize(side + 4 * em, side)  # the arrows' names need room at the sides
        self.remark.setFixedWidth(self.disc.width())
        room = self.width() - self.disc.width() - MARGIN
        width = max(min(_WORDS_EMS * em, room), 1)
        self._words.setFixedWidth(width)
        ways = QBoxLayout.Direction
        in_one_row = width >= _BUTTONS_EMS * em
        self._buttons.setDirection(ways.LeftToRight if in_one_row else ways.TopToBottom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

"""The strip that stands in place of the tabs during a lesson: the way out, title and progress."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.appearance import Appearance
from ui.lessons.lesson_player import LessonPlayer
from ui.theme import GAP, LARGE_GAP, SMALL_GAP, styled
from ui.widgets import Text, button, row

_STEPS_EMS = 14  # the width of all the segments together


class StepSegments(QWidget):
    """A segment for each step. An answered one is in ink, whether the answer was right or not."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self.answered: list[bool] = []
        self._index = 0
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(_STEPS_EMS * self._appearance.em, self._appearance.em)

    def show_steps(self, answered: list[bool], index: int) -> None:
        self.answered = answered
        self._index = index
        place = f"Step {index + 1} of {len(answered)}" if answered else ""
        self.setAccessibleName(place)
        self.setToolTip(place)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._appearance.colours
        pitch = self.width() / max(len(self.answered), 1)
        width = pitch - min(SMALL_GAP, pitch / 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for index, is_answered in enumerate(self.answered):
                colour = colours.ink if is_answered else colours.outline
                is_on_show = index == self._index
                painter.setBrush(QColor(colours.accent if is_on_show else colour))
                height = self.height() * (0.6 if is_on_show else 0.36)
                segment = QRectF(index * pitch, (self.height() - height) / 2, width, height)
                painter.drawRoundedRect(segment, height / 2, height / 2)


class LessonBar(QWidget):
    home_wanted = Signal()

    def __init__(self, player: LessonPlayer, appearance: Appearance) -> None:
        super().__init__()
        self._player = player
        self.exit = styled(button("← Home", self._leave, "Leave the lesson"), "link")
        self.title = Text(bold=True)
        self.title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.steps = StepSegments(appearance)
        layout = row(self.exit, self.title, self.steps, gap=LARGE_GAP, stretch=self.title)
        layout.setContentsMargins(GAP, SMALL_GAP, LARGE_GAP, SMALL_GAP)
        self.setLayout(layout)
        self.hide()

    def _leave(self) -> None:
        was_preview = self._player.is_preview
        self._player.leave()
        if not was_preview:
            self.home_wanted.emit()

    def draw(self) -> None:
        """No progress is shown until it is known whose work this is."""
        player = self._player
        lesson = player.lesson
        assert lesson
        self.exit.setText("← Editor" if player.is_preview else "← Home")
        self.title.set_text(lesson.title, shrink=True)
        steps = () if player.needs_student else range(len(lesson.steps))
        answered = [player.progress.answer(lesson.variant, step).committed for step in steps]
        self.steps.show_steps(answered, player.index)

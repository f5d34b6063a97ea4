"""The strip that stands in place of the tabs during a lesson: the way out, title and progress."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.lessons.stored_answers.homework_answers import state_of
from app.lessons.stored_answers.sheets import Outcome
from ui.appearance import Appearance
from ui.lessons.lesson_player import LessonPlayer
from ui.lessons.result_sign import colour_of, paint_sign
from ui.theme import GAP, LARGE_GAP, SMALL_GAP, styled
from ui.widgets import Text, button, row

_STEPS_EMS = 14  # the width of all the segments together


class StepSegments(QWidget):
    """A segment for each step. One that has a result shows its sign, where there is room."""

    clicked = Signal(int)

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self.results: list[Outcome] = []
        self._index = 0
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(_STEPS_EMS * self._appearance.em, round(1.7 * self._appearance.em))

    def show_steps(self, results: list[Outcome], index: int) -> None:
        if (results, index) == (self.results, self._index):
            return
        self.results = results
        self._index = index
        lines = [f"Step {index + 1} of {len(results)}"] if results else []
        lines += [f"{n}: {r.value}" for n, r in enumerate(results, 1) if r is not Outcome.OPEN]
        self.setAccessibleName("\n".join(lines))
        self.setToolTip("\n".join(lines))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_inside = self.rect().contains(event.position().toPoint())
        if self.results and is_inside and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(int(event.position().x() * len(self.results) / self.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._appearance.colours
        pitch = self.width() / max(len(self.results), 1)
        width = pitch - min(SMALL_GAP, pitch / 4)
        thickness = 0.3 * self._appearance.em
        side = min(self.height() - 1.6 * thickness, width)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for index, result in enumerate(self.results):
                colour = QColor(colours.outline)
                if result is not Outcome.OPEN:
                    colour = colour_of(result, colours)
                    square = QRectF(index * pitch + (width - side) / 2, 0, side, side)
                    paint_sign(painter, square, result, colours)
                painter.setBrush(QColor(colours.accent) if index == self._index else colour)
                segment = QRectF(index * pitch, self.height() - thickness, width, thickness)
                painter.drawRoundedRect(segment, thickness / 2, thickness / 2)


class LessonBar(QWidget):
    home_wanted = Signal()

    def __init__(self, player: LessonPlayer, appearance: Appearance) -> None:
        super().__init__()
        self._player = player
        self.exit = styled(button("← Home", self.leave, "Leave the lesson"), "link")
        self.title = Text(bold=True)
        self.title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.steps = StepSegments(appearance)
        self.steps.clicked.connect(self._go_to)
        layout = row(self.exit, self.title, self.steps, gap=LARGE_GAP, stretch=self.title)
        layout.setContentsMargins(GAP, SMALL_GAP, LARGE_GAP, SMALL_GAP)
        self.setLayout(layout)
        self.hide()

    def leave(self) -> None:
        was_preview = self._player.is_preview
        self._player.leave()
        if not was_preview:
            self.home_wanted.emit()

    def _go_to(self, index: int) -> None:
        """Homework is answered in any order. In practice, a step builds on the one before."""
        player = self._player
        if player.is_homework and (index != player.index or player.on_last_page):
            player.go_to(index)

    def draw(self) -> None:
        """No progress is shown until it is known whose work this is."""
        player = self._player
        lesson = player.lesson
        assert lesson
        self.exit.setText("← Editor" if player.is_preview else "← Home")
        self.title.set_text(lesson.title, shrink=True)
        steps = () if player.needs_student else range(len(lesson.steps))
        results = [player.progress.answer(lesson.variant, step).result for step in steps]
        if player.is_homework and steps:
            results = list(map(state_of, lesson.steps, player.answer_texts))
        self.steps.show_steps(results, player.index)
        shapes = Qt.CursorShape
        self.steps.setCursor(
            shapes.PointingHandCursor if player.is_homework else shapes.ArrowCursor
        )

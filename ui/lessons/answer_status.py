"""Under the plots, while a step is answered on them: how to answer, and Start over."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QWidget

from app.lessons.on_plot.lock import Lock
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint
from app.lessons.responses.sketches import Sketch
from app.model.lab import Lab
from app.words import counted
from ui.theme import LARGE_GAP, styled
from ui.widgets import button, row

_HOW_TO_ANSWER: dict[type, str] = {
    PickPlace: "Click a place",
    PickPoint: "Click a point",
    PickCurve: "Click a curve",
    Sketch: "Drag across the plot to draw",
}


class AnswerStatus(QWidget):
    def __init__(self, start_over: Callable[[], None]) -> None:
        super().__init__()
        self.prompt = styled(QLabel(), "lead")
        self.start_over = button("Start over", start_over, "Take back your answer so far")
        self.setLayout(row(self.prompt, self.start_over, gap=LARGE_GAP))
        self.setContentsMargins(LARGE_GAP, 0, 0, 0)
        self.hide()

    def draw(
        self, lock: Lock | None, lab: Lab, *, can_start_over: bool, awaits_points: bool
    ) -> None:
        self.setVisible(lock is not None and lock.is_open)
        if lock is None:
            return
        self.start_over.setEnabled(can_start_over)
        if awaits_points:
            self.prompt.setText("Pick once the run has finished")
        elif (left := lock.points_left(lab)) is None:
            self.prompt.setText(_HOW_TO_ANSWER.get(type(lock.step.response), ""))
        else:
            self.prompt.setText(f"{counted(left, 'point')} left to add")

"""Under the plots, while a step is answered on them: the points left to add, and Start over."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QWidget

from app.words import counted
from ui.theme import LARGE_GAP, styled
from ui.widgets import button, row


class AnswerStatus(QWidget):
    def __init__(self, start_over: Callable[[], None]) -> None:
        super().__init__()
        self.points_left = styled(QLabel(), "lead")
        self.start_over = button(
            "Start over", start_over, "Take back all that you did in this step"
        )
        self.setLayout(row(self.points_left, self.start_over, gap=LARGE_GAP))
        self.hide()

    def draw(self, *, has_answer: bool, points_left: int | None) -> None:
        self.start_over.setEnabled(has_answer)
        self.points_left.setVisible(points_left is not None)
        if points_left is not None:
            self.points_left.setText(f"{counted(points_left, 'point')} left to add")

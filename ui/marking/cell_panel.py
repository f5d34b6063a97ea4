"""Beside the table: one student's answer, the right one, and the points to overrule it with."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from app.homework.marking.class_rows import Cell, Row
from app.homework.marking.feedback import answer_plot
from app.homework.printing.solving import Solver
from app.lessons import Step
from app.lessons.answer_marking import StepMarker
from ui.appearance import Appearance
from ui.dialogs.progress import CancelledError, ProgressDialog
from ui.lessons.rich_text import RichText
from ui.lessons.text_scroll_area import TextScrollArea
from ui.marking import cell_texts
from ui.marking.plot_view import PlotView
from ui.marking.points_row import PointsRow
from ui.marking.session import MarkingSession
from ui.theme import GAP, LARGE_GAP, styled
from ui.widgets import Text, button, column, row, rule

_PLOT_EMS = 18


class CellPanel(QFrame):
    def __init__(self, session: MarkingSession, appearance: Appearance) -> None:
        super().__init__()
        self._session = session
        self._appearance = appearance
        self._shown: tuple[Row, Cell, Step] | None = None
        self.student = styled(Text(), "subheading")
        self.place = styled(Text(), "muted")
        self.question = RichText()
        self.given = RichText()
        self.right = RichText()
        self.note = styled(Text(), "bad-text")
        self.show_plot = button("Show it on the plot", self._draw_plot)
        self.plot = PlotView(appearance)
        self.mark = styled(Text(), "strong")
        self.points = PointsRow()
        self.points.given.connect(self._give)
        self.points.taken_back.connect(lambda: self._give(None))
        self._lay_out()

    def _lay_out(self) -> None:
        given = column(styled(Text("The student's answer"), "small"), self.given, gap=0)
        right = column(styled(Text("The right answer"), "small"), self.right, gap=0)
        parts = self.question, given, right, self.note, row(self.show_plot, None), self.plot
        texts = QWidget()
        texts.setLayout(column(*parts, None, gap=GAP, stretch=self.plot))
        self._area = TextScrollArea(texts)
        heading = column(self.student, self.place, gap=0)
        layout = column(
            heading, self._area, rule(), self.mark, self.points, gap=GAP, stretch=self._area
        )
        layout.setContentsMargins(LARGE_GAP, 0, 0, 0)
        self.setLayout(layout)

    def draw(self, student: Row, cell: Cell) -> None:
        step = cell_texts.step_of(student, cell)
        self._shown = student, cell, step
        self._area.verticalScrollBar().setValue(0)
        self.student.set_text(cell_texts.student(student), shrink=True)
        title = f"{cell.question.label}: {step.title}" if step.title else cell.question.label
        self.place.set_text(f"{title} (variant {student.variant})", shrink=True)
        self.question.set_text(cell_texts.lesson_text(step.ask, step, cell))
        self.given.set_text(cell_texts.given(step, cell))
        self.right.set_text(cell_texts.right(step, cell))
        self.note.set_text(cell.note, shrink=True)
        self.note.setVisible(bool(cell.note))
        is_readable = bool(cell.answer and cell.verdict and cell.verdict.readable)
        self.show_plot.setVisible(step.on_picture and is_readable)
        self.plot.hide()
        self.plot.setMinimumHeight(_PLOT_EMS * self._appearance.em)
        self.question.show()
        self.mark.set_text(cell_texts.mark(cell))
        self.points.draw(cell)

    def _give(self, points: float | None) -> None:
        if self._shown:
            student, cell, _ = self._shown
            self._session.give(student, cell, points)

    def _draw_plot(self) -> None:
        """It waits to be asked for, since the plot may need a simulation."""
        assert self._shown
        _, cell, step = self._shown
        progress = ProgressDialog(self, "Computing the plot", 0)
        solver = Solver(lambda _: progress.check_cancelled())
        with self._session.document.reporting_errors():
            try:
                with progress:
                    plot = progress.in_thread(
                        lambda: answer_plot(StepMarker(step, solver), cell.answer, solver)
                    )
            except CancelledError:
                return
            self.show_plot.hide()
            if plot:
                self.question.hide()  # which leaves the plot its room
                self.plot.show()
                self.plot.draw(plot)
                QTimer.singleShot(0, self, self._scroll_to_plot)  # once it is laid out

    def _scroll_to_plot(self) -> None:
        self._area.ensureWidgetVisible(self.plot, 0, 0)

"""Plays a view's motion on its canvas."""

from PySide6.QtCore import QVariantAnimation

from app.model.lab import Lab
from app.plotting.plot import Plot
from app.scenes.motion import Frames, Motion, Shown
from ui.plots.canvas import Canvas

DURATION_MS = 850


class MotionPlayer(QVariantAnimation):
    """The canvas has the new Plot from the start, and only its marks are painted otherwise.

    So the pointer, the keys and an export all meet the new Plot, and nothing waits for a motion.
    """

    def __init__(self, canvas: Canvas, motion: Motion) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._motion = motion
        self._shown: Shown | None = None
        self._frames: Frames | None = None
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setDuration(DURATION_MS)
        self.valueChanged.connect(self._show_frame)
        self.finished.connect(self._end)

    @property
    def is_playing(self) -> bool:
        return self._frames is not None

    def follow(self, lab: Lab, plot: Plot, *, dragging: bool, outdated: bool = False) -> None:
        """Call this whenever the canvas has been given a Plot.

        While that is made of `outdated` results, the old marks stay, lest the end show first.
        """
        before = self._shown
        now = Shown(lab, plot)
        if not outdated:
            self._shown = now
        if before is None or (before.plot is plot and self.is_playing):
            return
        self._end()
        wanted = self._canvas.appearance.motion and self._canvas.isVisible() and not dragging
        frames = self._motion(before, now) if wanted and before.plot is not plot else None
        if frames and outdated:
            self._canvas.show_frame(before.plot.marks)
        elif frames:
            self._frames = frames
            self.start()
            self._show_frame(0.0)

    def _show_frame(self, time: float) -> None:
        if self._frames:
            self._canvas.show_frame(self._frames(time))

    def _end(self) -> None:
        self._frames = None
        self.stop()
        self._canvas.show_frame(None)

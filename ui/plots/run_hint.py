"""A line in a plot that has little to show until its run starts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from app.model.lab import Lab
from app.scenes import runs
from app.scenes.navigation import scene_of, visible_views
from ui.plots.canvas import Canvas
from ui.theme import GAP, styled


def awaits_run(lab: Lab) -> bool:
    scene = scene_of(lab)
    if not scene.run or scene.run.theory_first:
        return False
    run = scene.run.experiment
    if run.wanted(lab) or run.refusal(lab):
        return False
    running = runs.started(lab, run)  # the plot that the run is for may not be on show
    requests = (each for view in visible_views(lab) for each in view.requests(running).values())
    return any(request.experiment is run for request in requests)


class RunHint(QLabel):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__("Press Run to simulate.", canvas, margin=GAP)
        self._canvas = canvas
        styled(self, "card")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        canvas.resized.connect(self._centre)

    def _centre(self) -> None:
        self.adjustSize()
        self.move(self._canvas.rect().center() - self.rect().center())

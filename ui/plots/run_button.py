"""A large Run button, in a plot that has little to show until its run starts."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QPushButton

from app.model.lab import Lab
from app.scenes import runs
from app.scenes.navigation import Navigation, scene_of, visible_views
from ui.appearance import Appearance
from ui.document import Document
from ui.icons import drawn_icon
from ui.plots.canvas import Canvas


def awaits_run(lab: Lab) -> bool:
    scene = scene_of(lab)
    if not scene.run or scene.run.theory_first:
        return False
    run = scene.run.experiment
    if run.wanted(lab) or run.refusal(lab):
        return False
    if not lab[Navigation.plots]:
        return True
    # A lesson's step may leave out the plot that the run is for.
    running = runs.started(lab, run)
    requests = (each for view in visible_views(lab) for each in view.requests(running).values())
    return any(request.experiment is run for request in requests)


class RunButton(QPushButton):
    def __init__(self, canvas: Canvas, document: Document, appearance: Appearance) -> None:
        super().__init__("Run", canvas)
        self._canvas = canvas
        self._document = document
        self._appearance = appearance
        self.setAccessibleName("Run the simulation")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setIcon(drawn_icon("play", QColor("white")))
        self.hide()
        self.clicked.connect(self._run)
        canvas.resized.connect(self._centre)
        appearance.changed.connect(self._restyle)
        self._restyle()

    def _run(self) -> None:
        lab = self._document.lab
        if run := runs.run_of(lab):
            self._document.amend(runs.started(lab, run))

    def _restyle(self) -> None:
        em = self._appearance.em
        self.setStyleSheet(
            f"QPushButton {{ font-size: {round(1.5 * em)}px; color: white; background: #0072B2;"
            f" border: 2px solid #0072B2; border-radius: {em // 2}px }}"
            "QPushButton:hover, QPushButton:focus { background: #005A8E; border-color: #56B4E9 }"
        )
        self.resize(8 * em, 3 * em)
        self.setIconSize(self.iconSize().scaled(em, em, Qt.AspectRatioMode.IgnoreAspectRatio) * 1.4)
        self._centre()

    def _centre(self) -> None:
        self.move(self._canvas.rect().center() - self.rect().center())

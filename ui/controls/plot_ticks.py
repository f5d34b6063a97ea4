"""A tick for each of the scene's plots, which shows it or takes it away."""

from functools import partial

from PySide6.QtWidgets import QLabel, QWidget

from app.model.lab import Lab
from app.scenes.navigation import visible_views, with_plot
from app.scenes.scene import Scene
from app.scenes.view import View
from ui.controls.inputs import CheckBox
from ui.document import Document
from ui.theme import SMALL_GAP, styled
from ui.widgets import column


class PlotTicks(QWidget):
    def __init__(self, scene: Scene, document: Document) -> None:
        super().__init__()
        self._document = document
        self.boxes = {view.name: CheckBox(view.label) for view in scene.views}
        for view in scene.views:
            self.boxes[view.name].clicked.connect(partial(self._tick, view))
        heading = styled(QLabel("Plots"), "small")
        self.setLayout(column(heading, *self.boxes.values(), gap=SMALL_GAP))

    def _tick(self, view: View, _checked: bool = False) -> None:
        shown = self.boxes[view.name].isChecked()
        self._document.amend(with_plot(self._document.lab, view, shown=shown))

    def show_lab(self, lab: Lab) -> None:
        shown = {view.name for view in visible_views(lab)}
        for name, box in self.boxes.items():
            box.setChecked(name in shown)

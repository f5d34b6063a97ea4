"""The switch between a scene's modes."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton

from app.scenes.navigation import with_mode
from app.scenes.scene import Scene
from ui.document import Document
from ui.widgets import button, row


class ModeSwitch(QFrame):
    """Its buttons stand side by side if they fit in `width`, and otherwise one above another."""

    def __init__(self, scene: Scene, document: Document, width: int) -> None:
        super().__init__()
        self._document = document
        self.buttons: dict[str, QPushButton] = {}
        for mode in scene.modes:
            self.buttons[mode.name] = made = button(mode.label, partial(self._choose, mode.name))
            made.setCheckable(True)
        layout = row(*self.buttons.values(), margin=2, gap=0)
        self.setLayout(layout)
        self.ensurePolished()
        if layout.sizeHint().width() > width:
            layout.setDirection(QBoxLayout.Direction.TopToBottom)

    def _choose(self, name: str) -> None:
        self._document.amend(with_mode(self._document.lab, name))

    def show_scene(self, scene: Scene) -> None:
        for mode in scene.modes:
            self.buttons[mode.name].setChecked(mode is scene.mode)

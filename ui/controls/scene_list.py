"""The list of the tab's scenes."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from app.scenes.navigation import scene_of, scenes_on
from app.scenes.scene import Scene
from ui.document import Document
from ui.theme import text_font

_SHARE_OF_WINDOW = 0.38  # of its height; the rows close up to keep within this
_ROW_EMS = 1.5, 2.2  # the least and the greatest height of a row


class SceneList(QListWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._scenes: list[Scene] = []
        self.setAccessibleName("Scenes")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(self._choose)

    def _choose(self, index: int) -> None:
        if self._document.finish_typing():
            self._document.go_to_scene(self._scenes[index].name)
        else:
            self._mark(scene_of(self._document.lab))

    def show_scene(self, scene: Scene, em: int) -> None:
        if (scenes := scenes_on(scene.tab)) != self._scenes:
            self._fill(scenes)
        least, greatest = _ROW_EMS
        fitting = _SHARE_OF_WINDOW * self.window().height() / len(scenes)
        height = round(min(max(fitting, least * em), greatest * em))
        for index, each in enumerate(scenes):
            self.item(index).setSizeHint(QSize(0, height))
            self.item(index).setFont(text_font(em, strong=each.name == scene.name))
        self.setFixedHeight(height * len(scenes))
        self._mark(scene)

    def _fill(self, scenes: list[Scene]) -> None:
        self._scenes = scenes
        with QSignalBlocker(self):
            self.clear()
            for scene in scenes:
                QListWidgetItem(scene.title, self).setToolTip(scene.question)

    def _mark(self, scene: Scene) -> None:
        with QSignalBlocker(self):
            self.setCurrentRow([each.name for each in self._scenes].index(scene.name))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            event.ignore()  # it plays or runs the scene
        else:
            super().keyPressEvent(event)

"""The first scene's picture, to play with on Home. It has a Lab of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QSizePolicy

from app.model.lab import DEFAULT
from app.plotting.marks import Dots, Mark, Note
from app.scenes.navigation import visible_views
from app.scenes.render import render
from ui.appearance import Appearance
from ui.document import Document
from ui.plots.canvas import Canvas
from ui.plots.motion_player import MotionPlayer
from ui.plots.tool_adapter import ToolAdapter

_EXPLAINED = ("teacher", "student")  # the words beside the disc explain these labels, and no others


class Counts(NamedTuple):
    examples: int
    corrections: int


def _for_small_disc(marks: Sequence[Mark]) -> tuple[Mark, ...]:
    kept = (mark for mark in marks if not isinstance(mark, Note) or mark.name in _EXPLAINED)
    return tuple(map(_smaller, kept))


def _smaller(mark: Mark) -> Mark:
    if isinstance(mark, Dots):
        return replace(mark, size=0.65 * mark.size)
    return replace(mark, text=mark.name) if isinstance(mark, Note) else mark


class LiveDisc(Canvas):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.document = Document(self)
        self._view = visible_views(DEFAULT)[0]
        self.motion = MotionPlayer(self, self._view.motion)
        adapter = ToolAdapter(
            lambda: self._view.tool,
            self,
            self.document,
            result=lambda: None,
            show_elsewhere=lambda _: None,
        )
        self.handlers.append(adapter)
        self.document.changed.connect(self._draw_lab)
        appearance.changed.connect(self.restyle)
        self._draw_lab()

    @property
    def counts(self) -> Counts:
        assert self.drawn
        values = dict(self.drawn.values)
        return Counts(int(values["Examples"]), int(values["Corrections"]))

    def _draw_lab(self) -> None:
        plot = render(self._view.name, self.document.lab)
        self.draw(replace(plot, marks=_for_small_disc(plot.marks)), self.document.dragging)
        self.motion.follow(self.document.lab, plot, dragging=self.document.dragging)
        self.hover_again()

    def show_frame(self, marks: Sequence[Mark] | None) -> None:
        super().show_frame(marks and _for_small_disc(marks))

    def event(self, event: QEvent) -> bool:
        """Undo and Redo are kept from the menus, which would apply them to the user's own Lab."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                event.accept()
                return True
        return bool(super().event(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Undo):
            self.document.undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self.document.redo()
        else:
            super().keyPressEvent(event)

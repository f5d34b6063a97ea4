"""Plays the scene's timeline, such as the points that the Line learner has seen."""

from collections.abc import Hashable

from PySide6.QtCore import QObject, QTimer, Signal

from app.model.lab import Lab
from app.running.experiment import Request
from app.running.scheduler import Scheduler
from app.scenes.navigation import scene_of
from app.scenes.scene import Timeline
from ui.document import Document

FASTEST_MS = 60


class TimelinePlayer(QObject):
    paused = Signal()

    def __init__(self, document: Document, scheduler: Scheduler) -> None:
        super().__init__(document)
        self._document = document
        self._scheduler = scheduler
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)
        self._played: Timeline | None = None
        self._waits_for_length = False
        document.jumped.connect(self._timer.stop)

    @property
    def available(self) -> bool:
        return self.timeline is not None and not self._document.withholds_play()

    @property
    def timeline(self) -> Timeline | None:
        return scene_of(self._document.lab).timeline

    def wanted(self, lab: Lab) -> dict[Hashable, Request]:
        """What the workers must compute before the timeline's length is known."""
        request = self.timeline.request(lab) if self.timeline else None
        return {self: request} if request else {}

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def length(self) -> int:
        if not (timeline := self.timeline):
            return 0
        return timeline.steps(self._document.lab, self._scheduler.result(self))

    @property
    def position(self) -> int:
        seen = self._document.lab[self.timeline.position] if self.timeline else None
        return self.length if seen is None else min(seen, self.length)

    def seek(self, position: int) -> None:
        if self.timeline:
            setting = self.timeline.position
            position = min(max(position, 0), self.length)
            at_end = position == self.length and setting.default is None
            self._document.edit(setting.to(None if at_end else position), gesture=self)

    def step(self, direction: int) -> None:
        """A step past the end starts again from the beginning."""
        self._timer.stop()
        position = self.position + direction
        self.seek(0 if position > self.length else position)

    def toggle(self) -> None:
        if self.playing or not (timeline := self.timeline):
            self.pause()
            return
        self._played = timeline
        self._begin(timeline)

    def _begin(self, timeline: Timeline) -> None:
        """While the number of steps is still being computed, the timer only looks again."""
        is_unknown = bool(self.wanted(self._document.lab)) and self._scheduler.result(self) is None
        self._waits_for_length = is_unknown and not self._scheduler.idle
        if self._waits_for_length:
            self._timer.start(FASTEST_MS)
            return
        pace = timeline.whole_ms // max(self.length, 1)
        self._timer.start(min(timeline.slowest_ms, max(FASTEST_MS, pace)))
        self.seek(0 if self.position == self.length else self.position)

    def pause(self) -> None:
        self._timer.stop()
        self.paused.emit()

    def _advance(self) -> None:
        timeline = self.timeline
        if timeline is None or timeline is not self._played:
            self.pause()
        elif self._waits_for_length:
            self._begin(timeline)
        else:
            self.seek(self.position + timeline.stride(self.position))
            if self.position == self.length:
                self.pause()

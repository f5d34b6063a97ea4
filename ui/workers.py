"""The threads that run the Scheduler's jobs, and the timer that says when to draw a frame."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QThread, QTimer, Signal, Slot

from app.running.scheduler import Scheduler
from numerics.libraries import load_libraries


class Worker(QThread):
    def __init__(self, serve: Callable[[], None]) -> None:
        super().__init__()
        self._serve = serve
        self.setStackSize(16 * 2**20)  # macOS gives 512 KB, too little for Numba's compiler

    def run(self) -> None:
        load_libraries()
        self._serve()


class Workers(QObject):
    frame_due = Signal()
    _news = Signal()

    def __init__(self, scheduler: Scheduler, parent: QObject) -> None:
        super().__init__(parent)
        self._scheduler = scheduler
        queues = scheduler.queues
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self._news.connect(self._advance, Qt.ConnectionType.QueuedConnection)
        self._open = False
        self.threads = [
            Worker(partial(queues.serve, queue, self._news.emit)) for queue in queues.served
        ]

    def start(self) -> None:
        """Until now, nothing is computed and no frame is due."""
        self._open = True
        for thread in self.threads:
            thread.start()
        self.wake()

    def wake(self) -> None:
        """To be called after the scheduler has been told of a change."""
        if self._open and (seconds := self._scheduler.next_advance()) is not None:
            self._timer.start(math.ceil(1000 * seconds))

    @Slot()
    def _advance(self) -> None:
        self._timer.stop()
        try:
            if self._open and self._scheduler.advance():
                self.frame_due.emit()
        finally:
            self.wake()

    def close(self) -> None:
        self._open = False
        self._scheduler.stop()
        self._scheduler.queues.close()
        for thread in self.threads:
            thread.wait()
        for job in self._scheduler.jobs:
            job.work(0)  # one that no thread got to must still stop its trials

"""Keeps the window's use of memory from growing over hours."""

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QObject, QTimer

from app.running.machine import keep_freed_memory, return_freed_memory, share_one_heap

TIDY_MS = 30_000


class MemoryCleaner(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        share_one_heap()
        keep_freed_memory()
        # Left alone, Python may collect a Qt object in a worker's thread, which crashes.
        self._collector = GarbageCollector(interval=0.5)
        self._collector.timer.setParent(self)
        timer = QTimer(self)
        timer.timeout.connect(return_freed_memory)
        timer.start(TIDY_MS)

"""Keeps the window's use of memory from growing over hours."""

import gc

from PySide6.QtCore import QObject, QTimer

from app.running.machine import keep_freed_memory, return_freed_memory, share_one_heap

COLLECT_EVERY_MS = 500
RETURN_EVERY_MS = 30_000


def collect_garbage() -> None:
    """Collect as Python itself would: a generation is due once its count passes its threshold."""
    counts = gc.get_count()
    thresholds = gc.get_threshold()
    for generation in range(len(counts)):
        if counts[generation] <= thresholds[generation]:
            return
        gc.collect(generation)


def keep_memory_level(parent: QObject) -> None:
    """Start timers that last as long as `parent`."""
    share_one_heap()
    keep_freed_memory()
    gc.disable()  # left alone, Python may collect a Qt object in a worker's thread, which crashes
    collecting = QTimer(parent)
    collecting.timeout.connect(collect_garbage)
    collecting.start(COLLECT_EVERY_MS)
    returning = QTimer(parent)
    returning.timeout.connect(return_freed_memory)
    returning.start(RETURN_EVERY_MS)

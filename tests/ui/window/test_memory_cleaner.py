"""Garbage is collected by the window's timer, and by nothing else."""

import gc
import weakref

from PySide6.QtCore import QObject

from ui.window.memory_cleaner import keep_memory_level


class Cycle:
    def __init__(self):
        self.itself = self


def test_cycles_last_until_the_timer_collects_them(qtbot):
    owner = QObject()
    gc.enable()
    keep_memory_level(owner)
    first = weakref.ref(Cycle())
    while gc.get_count()[0] <= 2 * gc.get_threshold()[0] and first():
        Cycle()
    assert first() is not None
    qtbot.waitUntil(lambda: first() is None)

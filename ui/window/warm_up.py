"""Get the simulation kernels ready after the window is up, so that the first Run is quick.

Compiling holds the interpreter for seconds, so another process does it, and fills Numba's cache.
A thread then only has to load them.
"""

import gc
import sys

from PySide6.QtCore import QProcess

from app import RESOURCES
from numerics.warm_up import warm_up
from ui.workers import Worker


class WarmUp(Worker):
    def __init__(self) -> None:
        super().__init__(warm_up)
        self._compiler = QProcess(self)
        self._compiler.setStandardOutputFile(QProcess.nullDevice())
        self._compiler.setStandardErrorFile(QProcess.nullDevice())
        self._compiler.finished.connect(self._compiled)
        self._loader = Worker(gc.freeze)  # like any Worker, it first loads the libraries
        self._loader.finished.connect(self._compile)
        self.finished.connect(gc.freeze)  # collections need not visit all that Numba has made

    def begin(self) -> None:
        self._loader.start()

    def _compile(self) -> None:
        script = [] if getattr(sys, "frozen", False) else [str(RESOURCES.parent / "main.py")]
        self._compiler.start(sys.executable, [*script, "prepare"])

    def _compiled(self, status: int, how: QProcess.ExitStatus) -> None:
        if status == 0 and how == QProcess.ExitStatus.NormalExit:
            self.start()

    def end(self) -> None:
        self._loader.wait()
        self._compiler.blockSignals(True)
        self._compiler.kill()
        self._compiler.waitForFinished()
        self.wait()

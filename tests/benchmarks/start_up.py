"""The time until the window appears, against that of a bare pyqtgraph window with one plot.

    python -m tests.benchmarks.start_up [cpu]

The two are started in turn, each in a new process, and timed until the plot has been painted and
the window is on the screen. With `cpu`, it is the processor's time that counts, in all threads.
Both read their modules already compiled, as an installed copy does.
"""

import os
import subprocess
import sys
import tempfile
import time

import numpy as np

PAIRS = 11
TARGET = 2

# It ends the process as soon as Qt has finished the frame in which a plot was first painted.
UNTIL_FIRST_PLOT = """
import os, sys, time

def watch_plots():
    import pyqtgraph
    from PySide6.QtCore import QTimer

    def report():
        print(time.process_time(), *sys.modules, flush=True)
        os._exit(0)

    def paint_and_report(view, event):
        paint(view, event)
        QTimer.singleShot(0, report)

    paint = pyqtgraph.GraphicsView.paintEvent
    pyqtgraph.GraphicsView.paintEvent = paint_and_report
"""
BARE = """
import PySide6.QtWidgets, pyqtgraph
watch_plots()
pyqtgraph.plot([1, 3, 2])
pyqtgraph.exec()
"""
# Garbage collection is off from the start, as it is in `main` before anything large is imported.
LAB = """
import gc, main
gc.disable()
watch_plots()
main.main()
"""


def start(program, environment):
    """The seconds until the first plot, those of the processor, and the modules loaded by then."""
    command = [sys.executable, "-c", UNTIL_FIRST_PLOT + program]
    began = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        report = process.stdout.readline()
        seconds = time.perf_counter() - began
    cpu_seconds, *modules = report.split()
    return seconds, float(cpu_seconds), modules


def private_environment(folder):
    """With preferences, answers and recovery files that are not the user's own."""
    names = "XDG_CONFIG_HOME", "PERCEPTRON_LAB_RECOVERY", "PERCEPTRON_LAB_PROGRESS"
    return os.environ | dict.fromkeys(names, str(folder)) | {"OPENBLAS_NUM_THREADS": "1"}


def main(*words):
    clock = 1 if "cpu" in words else 0
    with tempfile.TemporaryDirectory() as folder:
        environment = private_environment(folder) | {"PYTHONPYCACHEPREFIX": folder}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        pairs = [
            [start(program, environment)[clock] for program in (LAB, BARE)]
            for _ in range(1 + PAIRS)
        ]
    lab, bare = np.transpose(pairs[1:])  # the first pair compiles the modules
    low, ratio, high = np.percentile(lab / bare, [25, 50, 75])
    print(
        f"the window appears in {ratio:.2f} times the time of a bare one (target {TARGET}; "
        f"quartiles {low:.2f} and {high:.2f}; {np.median(lab):.2f} and {np.median(bare):.2f} s)"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])

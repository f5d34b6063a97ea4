"""A long monkey run, on Linux: python -m tests.benchmarks.soak [MINUTES] [SEED]

It fails if Qt gave a warning, if a plot or a stored answer was wrong, or if a scene, a kind of
answer or a dialog was never visited.
"""

import faulthandler
import gc
import os
import sys
import time
import traceback
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import linear_regression, median

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from PySide6.QtCore import QObject, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from app.topics import register_all
from tests.ui.driver import Driver, private_application
from tests.ui.monkey.monkey import Monkey


def status(name):
    lines = Path("/proc/self/status").read_text().splitlines()
    return int(next(line for line in lines if line.startswith(name)).split()[1])


def fail(_, error, __):
    traceback.print_exception(error)
    os._exit(1)


def note_warning(warnings, _kind, _context, text):
    if "This plugin does not support" not in text:  # the offscreen platform speaks of itself
        warnings[text] += 1
        print(f"Qt: {text}", flush=True)


def passes(step):
    """A long run goes on after a failed check, so that it finds all that there is to find."""
    try:
        step()
    except AssertionError:
        traceback.print_exc()
        return False
    return True


def report(monkey, warnings, failed_checks):
    """Returns the exit status."""
    print("visited:", ", ".join(f"{name} {n}" for name, n in sorted(monkey.done.items()) if n))
    print("not visited:", ", ".join(monkey.missed) or "nothing")
    print("warnings from Qt:", warnings.total())
    for text, count in warnings.most_common():
        print(f"  {count} × {text}")
    print("failed checks:", failed_checks)
    return int(bool(monkey.missed or warnings or failed_checks))


def main(minutes=30, seed=0):
    register_all()
    sys.excepthook = fail
    faulthandler.enable()  # a crash within Qt would otherwise end the run without a word
    warnings = Counter()
    qInstallMessageHandler(partial(note_warning, warnings))
    private_application().clipboard().setText("0.2\t0.3\t1\n")
    monkey, began, actions, levels = Monkey(Driver(), seed), time.monotonic(), 0, []
    failed_checks = 0
    for goal in monkey.goals:  # first, so that all that loads on first use is soon loaded
        monkey.reach(goal)
    for minute in range(1, minutes + 1):
        sizes = []
        while not sizes or time.monotonic() - began < 60 * minute:
            for _ in range(100):
                failed_checks += not passes(monkey.act)
            actions += 100
            failed_checks += not passes(monkey.check)
            sizes.append(status("VmRSS") / 1024)
        levels.append(median(sizes))
        print(
            f"minute {minute}: {actions} actions, {levels[-1]:.0f} MB (peak "
            f"{status('VmHWM') // 1024}), {status('Threads')} threads, "
            f"{len(QApplication.allWidgets())} widgets, "
            f"{len(monkey.window.findChildren(QObject))} Qt objects, "
            f"{len(gc.get_objects())} Python objects",
            flush=True,
        )
    if len(late := levels[minutes // 2 :]) > 1:
        slope = linear_regression(range(len(late)), late).slope
        print(f"over the second half: {slope:+.2f} MB a minute")
    monkey.driver.close()
    sys.exit(report(monkey, warnings, failed_checks))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

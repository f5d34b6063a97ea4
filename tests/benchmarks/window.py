"""How quickly the window answers, on a real or virtual screen: python -m tests.benchmarks.window

Words after the command choose parts, such as `drags` or `curves`, or a scene's sliders by its name.
"""

import gc
import os
import subprocess
import sys
import tempfile
import time

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.cli.commands import prepare
from app.model.lab import Shared
from app.model.settings import by_name
from app.running.trials import THREADS, forget_checkpoints
from app.scenes import runs
from app.scenes.registry import SCENES
from app.topics.beyond_a_line.curved_students import STUDENTS
from app.topics.beyond_a_line.families import FAMILIES
from app.topics.perceptron.simulate import SIMULATE
from tests.app.labs import PAPERS
from tests.benchmarks.frame_floor import floor_ms
from tests.ui.driver import LEFT, NONE, Driver, private_application, spin, until

SWITCHED_ON = {"line.lines": {"line.method": "monte-carlo"}}
ANY = {"prior": "any"}
OVERLAYS = {"view.overlays": ("gibbs", "vote", "bayes", "truth")}
# The real start, cut short at the last thing that it does before it waits for the user.
START_UP = """
import gc, os, main

def paint_and_exit():
    from PySide6.QtWidgets import QApplication
    while not any(window.isExposed() for window in QApplication.topLevelWindows()):
        QApplication.processEvents()
    QApplication.processEvents()
    os._exit(0)

gc.freeze = paint_and_exit
main.main()
"""


class Paints(QObject):
    """When a canvas was painted."""

    def __init__(self, canvas):
        super().__init__(canvas)
        self.times = []
        canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.times.append(time.perf_counter())
        return False


def wait_for(condition):
    """Sleep in the event loop, as the application does."""
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def start_up():
    times, folder = [], tempfile.mkdtemp()
    private = os.environ | {"XDG_CONFIG_HOME": folder, "PERCEPTRON_LAB_RECOVERY": folder}
    for _ in range(5):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", START_UP], check=True, env=private)
        times.append(time.perf_counter() - began)
    print(f"window up, with its first plot: {np.median(times):.2f} s (median of 5)")


def latency(name, driver, moves):
    """From each move until every plot has been painted with the result of that very move."""
    size, times = driver.window.size().toTuple(), []
    for move in moves:
        began, before = time.perf_counter(), driver.lab
        move()
        if driver.lab != before:
            wait_for(lambda: driver.window.scheduler.up_to_date)
            QApplication.processEvents()
            QApplication.processEvents()
            times.append(1e3 * (time.perf_counter() - began))
    median, slow = np.percentile(times, [50, 95])
    return lambda floors: report(name, median, slow, np.mean([*floors, floor_ms(size)]))


def report(name, median, slow, floor):
    missed = "  MISSED" * int(median > 1.6 * floor or slow > 2 * floor)
    print(
        f"{name}: {median / floor:.2f} floors, and {slow / floor:.2f} at the 95th percentile "
        f"({median:.1f} and {slow:.1f} ms; floor {floor:.1f} ms){missed}",
        flush=True,
    )
    return median / floor, slow / floor


def slide(driver, scene, path, **settings):
    floor = floor_ms(driver.window.size().toTuple())
    driver.document.start(PAPERS.edit(by_name({"view.scene": scene, **settings})))
    driver.settle()
    slider = driver.control(path).slider
    across = range(12, slider.width() - 12, 2)
    places = [QPoint(x, slider.height() // 2) for x in (*across, *reversed(across))]
    QTest.mousePress(slider, LEFT, NONE, places[0])
    for place in places[:8]:  # the first move of a drag is exact, like a click
        QTest.mouseMove(slider, place)
    driver.settle()
    moves = [lambda place=place: QTest.mouseMove(slider, place) for place in places[8:]]
    finish = latency(
        " ".join([scene, path, *(f"{k}={v}" for k, v in settings.items())]), driver, moves
    )
    QTest.mouseRelease(slider, LEFT, NONE, places[-1])
    driver.settle()
    return finish([floor])


def sliders(driver, scenes):
    ratios = []
    for scene in scenes:
        driver.document.start(PAPERS.edit(by_name({"view.scene": scene})))
        driver.settle()
        for path in list(driver.window.sidebar.controls):
            if driver.window.sidebar.controls[path].isHidden():
                continue  # it does nothing here
            slider = getattr(driver.control(path), "slider", None)
            if slider and slider.isVisible():
                ratios.append(slide(driver, scene, path, **SWITCHED_ON.get(path, {})))
                if "prior.slope" in driver.window.sidebar.controls:
                    ratios.append(slide(driver, scene, path, **SWITCHED_ON.get(path, {}), **ANY))
            if path == "noise" and Shared.weights in SCENES[scene].settings:
                ratios.append(slide(driver, scene, path, weights="cube"))
    for name, values in zip(("median", "95th percentile"), np.transpose(ratios), strict=True):
        print(
            f"{len(values)} sliders, {name}: {np.median(values):.2f} floors for the middle one, "
            f"and {values.max():.2f} for the slowest"
        )


def circle(count):
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return list(zip(0.5 + 0.3 * np.cos(angles), 0.5 + 0.3 * np.sin(angles), strict=True))


def take_a_point(driver, settings, view="line-points", at=None):
    driver.document.start(PAPERS.edit(by_name({"view.scene": "points-and-lines", **settings})))
    driver.settle()
    driver.press(view, *(at or driver.lab.points.items[0][:2]))


def drag(driver, name, settings, view="line-points", start=None):
    floor = floor_ms(driver.window.size().toTuple())
    take_a_point(driver, settings, view, start)
    moves = [lambda at=at: driver.hover(view, *at) for at in circle(150)]
    finish = latency(name, driver, moves)
    driver.release(view, 0.5, 0.5)
    driver.settle()
    finish([floor])


def frame_rate(driver, count):
    """The pointer moves 125 times a second, whatever the window is doing."""
    plots = ["line-points", "line-plane", "line-curves"]
    take_a_point(driver, {"data.count": count, "view.plots": plots, **OVERLAYS})
    paints, places = Paints(driver.canvas("line-points")), circle(400)
    others = {view: {} for view in ("line-plane", "line-curves")}

    def note_plots():
        for view, plots in others.items():
            plots[driver.canvas(view).drawn] = None

    driver.window.workers.frame_due.connect(note_plots)
    began, pointer = time.perf_counter(), QTimer(timerType=Qt.TimerType.PreciseTimer)
    pointer.timeout.connect(lambda: places and driver.hover("line-points", *places.pop()))
    pointer.start(8)
    wait_for(lambda: not places)
    ended, frames = time.perf_counter(), len(paints.times)
    followed = min(map(len, others.values()))
    driver.window.workers.frame_due.disconnect(note_plots)
    driver.release("line-points", 0.5, 0.5)
    driver.settle()
    print(
        f"dragging one of {count} points, all overlays: {frames / (ended - began):.0f} frames a "
        f"second, and the other plots {followed / (ended - began):.0f}; the exact picture follows "
        f"in {time.perf_counter() - ended:.2f} s"
    )


def simulation(driver):
    driver.document.start(PAPERS.edit(by_name({"simulation.trials": 60})))
    driver.settle()
    ticks, timer = [], QTimer(timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start(10)

    def points():
        dots = [m for m in driver.canvas("learning-curves").drawn.marks if hasattr(m, "error")]
        return np.isfinite(dots[0].y).sum() if dots else 0

    began = time.perf_counter()
    QTest.mouseClick(driver.window.run_bar.run, LEFT)
    wait_for(lambda: points() == 10)
    print(f"ten values of α all have a point after {time.perf_counter() - began:.2f} s")
    wait_for(lambda: driver.window.idle)
    late = np.percentile(1e3 * np.diff(ticks) - 10, 99)
    print(f"a 10 ms timer during the run is {late:.0f} ms late at the 99th percentile")


def stopping(driver):
    for name, settings in {
        "N = 1000, m = 5000": {"simulation.dimension": 1000, "simulation.alpha": [5]},
        "N = 26 on the cube": {"simulation.dimension": 26, "weights": "cube", "noise": 0.1},
        "5,000 points": {"view.scene": "points-and-lines", "data.count": 5000},
    }.items():
        times = []
        for delay in (0.5, 1.0, 2.5):
            lab = PAPERS.edit(by_name({"seed": int(10 * delay), **settings}))
            driver.document.start(runs.started(lab, SIMULATE))
            spin(delay)
            began = time.perf_counter()
            driver.window.run_control.stop()
            until(lambda: not driver.window.scheduler.jobs)
            times.append(time.perf_counter() - began)
        print(f"Stop at {name}: every job has ended within {max(times):.2f} s")


def threads():
    lab = runs.started(PAPERS.edit(by_name({"simulation.trials": 12})), SIMULATE)
    seconds = {1: [], 2: []}
    for count in (1, 2) * 5:
        THREADS.set(count)
        forget_checkpoints()
        began = time.perf_counter()
        SIMULATE.final(lab)
        seconds[count].append(time.perf_counter() - began)
    ratio = np.median(np.divide(seconds[1], seconds[2]))
    print(f"two threads are {ratio:.2f} times as fast as one (median of 5)")


def curved_drags(driver):
    view = "curved-borders"
    ring = {"view.scene": view, "data.layout": "ring", "data.count": 100}
    for degree in (2, 4):
        settings = {**ring, "curved.degree": degree}
        drag(driver, f"dragging one of 100 points at degree {degree}", settings, view)
    for experiment in (STUDENTS, FAMILIES):
        began = time.process_time()
        results = filter(None, experiment.compute(experiment.inputs(driver.lab)))
        times = [time.process_time() - began for _ in results]
        print(f"{experiment.name}: first result in {times[0]:.2f} s, last in {times[-1]:.2f} s")


def drags(driver):
    drag(driver, "dragging one of 40 points", {})
    drag(driver, "the same with all overlays", OVERLAYS)
    drag(driver, "the same under any line", OVERLAYS | ANY)
    drag(driver, "the same beside the perceptron rule", {"view.scene": "line-rule"}, "line-rule")
    drag(
        driver,
        "dragging the student's arrow",
        {"view.scene": "version-space"},
        "teacher",
        (0.7, 0.18),
    )
    drag(
        driver,
        "dragging the teacher's arrow",
        {"view.scene": "version-space"},
        "teacher",
        (0.36, 0.8),
    )
    drag(
        driver, "dragging the start of the descent", {"view.scene": "downhill"}, "downhill", (5, -5)
    )
    pad = {"view.scene": "real-pad", "real.examples": None}
    drag(driver, "drawing on the pad", pad, "real-pad", (0.8, 0.5))
    three_weights = {"view.scene": "version-space", "view.mode": "three"}
    drag(driver, "turning the globe", three_weights, "globe", (-0.5, -0.5))
    curved_drags(driver)
    frame_rate(driver, 40)
    frame_rate(driver, 1000)


def main(*chosen):
    chosen = chosen or ("start", "drags", "runs", *SCENES)
    if "start" in chosen:
        start_up()
    size = private_application().primaryScreen().size()
    prepare()
    print(f"screen {size.width()}×{size.height()}")
    driver = Driver((size.width(), size.height() - 24))
    gc.freeze()  # as the application does
    if "drags" in chosen:
        drags(driver)
    elif "curves" in chosen:
        curved_drags(driver)
    if "runs" in chosen:
        simulation(driver)
        stopping(driver)
        threads()
    if scenes := [scene for scene in SCENES if scene in chosen]:
        sliders(driver, scenes)
    driver.close()


if __name__ == "__main__":
    main(*sys.argv[1:])

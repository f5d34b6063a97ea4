"""How quickly the window answers, on a real or virtual screen: python -m tests.benchmarks.window

Words after the command choose parts: `runs`, `rates`, `drags` or `sliders`. The name of a
scene keeps `drags` and `sliders` to that scene. With `cpu`, moves and their floor are timed in the
processor time of this process, which other work on the machine disturbs far less.
"""

import gc
import os
import sys
import time

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from app.cli.commands import prepare
from app.model.settings import by_name
from app.running.trials import THREADS, forget_checkpoints
from app.scenes import runs
from app.scenes.registry import SCENES, scenes_in_each_mode
from app.topics.beyond_a_line.curved_students import STUDENTS
from app.topics.beyond_a_line.families import FAMILIES
from app.topics.perceptron.simulate import SIMULATE
from tests.app.labs import PAPERS
from tests.benchmarks.frame_budget import (
    OVERLAYS,
    RING,
    FrameBudget,
    Paints,
    WindowClock,
    circle,
    open_scene,
    wait_for,
)
from tests.ui.driver import LEFT, Driver, private_application, spin, until

PARTS = "runs", "rates", "drags", "sliders"


def frame_rate(driver, count):
    """The pointer moves 125 times a second, whatever the window is doing."""
    plots = ["line-points", "line-plane", "line-curves"]
    settings = {"data.count": count, "view.plots": plots, **OVERLAYS}
    open_scene(driver, SCENES["points-and-lines"], settings)
    driver.press("line-points", *driver.lab.points.items[0][:2])
    paints, places = Paints([driver.canvas("line-points")]), circle(400)
    others = {view: {} for view in ("line-plane", "line-curves")}

    def note_plots():
        for view, plots in others.items():
            plots[driver.canvas(view).drawn] = None

    driver.window.workers.frame_due.connect(note_plots)
    began, pointer = time.perf_counter(), QTimer(timerType=Qt.TimerType.PreciseTimer)
    pointer.timeout.connect(lambda: places and driver.hover("line-points", *places.pop()))
    pointer.start(8)
    wait_for(lambda: not places)
    ended, frames = time.perf_counter(), paints.count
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


def curved_experiments():
    lab = PAPERS.edit(by_name({**RING, "curved.degree": 4}))
    for experiment in (STUDENTS, FAMILIES):
        began = time.process_time()
        results = filter(None, experiment.compute(experiment.inputs(lab)))
        times = [time.process_time() - began for _ in results]
        print(f"{experiment.name}: first result in {times[0]:.2f} s, last in {times[-1]:.2f} s")


def main(*words):
    if unknown := set(words) - {*PARTS, *SCENES, "cpu"}:
        sys.exit(f"These are neither parts nor scenes: {', '.join(sorted(unknown))}")
    named = [scene for scene in scenes_in_each_mode() if scene.name in words]
    parts = set(words) & set(PARTS) or (("drags", "sliders") if named else PARTS)
    scenes = named or scenes_in_each_mode()
    size = private_application().primaryScreen().size()
    prepare()
    print(f"screen {size.width()}×{size.height()}")
    window_clock = WindowClock()
    driver = Driver((size.width(), size.height() - 24), window_clock)
    gc.freeze()  # as the application does
    if "runs" in parts:
        simulation(driver)
        stopping(driver)
        threads()
        curved_experiments()
    if "rates" in parts:
        frame_rate(driver, 40)
        frame_rate(driver, 1000)
    clock = time.process_time if "cpu" in words else time.perf_counter
    budget = FrameBudget(driver, clock, window_clock)
    for scene in scenes:
        if "drags" in parts:
            budget.drags(scene)
        if "sliders" in parts:
            budget.sliders(scene)
    budget.summarise()
    driver.close()


if __name__ == "__main__":
    main(*sys.argv[1:])

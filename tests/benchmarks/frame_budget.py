"""Times every slider and every drag of a scene against the floor. `window.py` runs it."""

import time
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.model.lab import Shared
from app.model.settings import by_name
from app.scenes.navigation import showing, with_plot
from app.scenes.tool import Pointer
from tests.app.labs import PAPERS, with_short_runs
from tests.benchmarks.frame_floor import floor_ms
from tests.ui.driver import LEFT, NONE

MEDIAN_BUDGET = 1.6  # in floors
SLOW_BUDGET = 2  # at the 95th percentile
MOVES = 60

SWITCHED_ON = {"line.lines": {"line.method": "monte-carlo"}}
ANY = {"prior": "any"}
OVERLAYS = {"view.overlays": ("gibbs", "vote", "bayes", "truth")}
RING = {"data.layout": "ring", "data.count": 100}


class Drag(NamedTuple):
    """With no `start`, it takes the first point, or else the first of the tool's stops."""

    name: str
    settings: dict = {}  # noqa: RUF012
    start: tuple[float, float] | None = None


# Any other view that takes drags has the one Drag that needs no settings.
DRAGS = {
    "line-points": [
        Drag("a point"),
        Drag("a point, with all overlays", OVERLAYS),
        Drag("a point, with all overlays, under any line", OVERLAYS | ANY),
        Drag("the true line", OVERLAYS, (0.02, 0.5)),
    ],
    "own-line": [
        Drag("a point"),
        Drag("a handle", start=(0.2, 0.5)),
        Drag("the line", start=(0.5, 0.5)),
    ],
    "curved-borders": [
        Drag(f"one of 100 points at degree {degree}", RING | {"curved.degree": degree})
        for degree in (2, 4)
    ],
    "teacher": [Drag("the student", start=(0.7, 0.18)), Drag("the teacher", start=(0.36, 0.8))],
    "downhill": [Drag("the start", start=(5, -5))],
    "real-pad": [Drag("the pen", {"real.examples": None}, (0.8, 0.5))],
    "globe": [Drag("the globe", start=(-0.5, -0.5))],
}


class Paints(QObject):
    """Counts how often these canvases are painted, for as long as it is kept."""

    def __init__(self, canvases):
        super().__init__()
        self.count = 0
        for canvas in canvases:
            canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


class WindowClock:
    """The window's clock. While moves are timed, it runs as the clock that times them does.

    On a loaded machine, a slow move would otherwise be taken for a pointer at rest.
    """

    def __init__(self):
        self._source = time.perf_counter, 0.0  # and what to add to it

    def __call__(self):
        clock, offset = self._source
        return clock() + offset

    @contextmanager
    def running_as(self, clock):
        self._source = clock, self() - clock()
        yield
        self._source = time.perf_counter, self() - time.perf_counter()


class Timing(NamedTuple):
    name: str
    median: float  # in floors
    slow: float
    changes_plots: bool

    @property
    def missed(self):
        return self.median > MEDIAN_BUDGET or self.slow > SLOW_BUDGET


def wait_for(condition):
    """Sleep in the event loop, as the application does."""
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def circle(count):
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return list(zip(0.5 + 0.3 * np.cos(angles), 0.5 + 0.3 * np.sin(angles), strict=True))


def open_scene(driver, scene, settings, view=None):
    lab = showing(with_short_runs(PAPERS), scene.name, scene.mode_name).edit(by_name(settings))
    driver.document.start(with_plot(lab, view, shown=True) if view else lab)
    driver.settle()


def _title(scene):
    return f"{scene.name}:{scene.mode_name}" if scene.modes else scene.name


def _first_handle(driver, view):
    if view.tool.edits_points:
        return driver.lab.points.items[0][:2]
    canvas = driver.canvas(view.name)
    pointer = Pointer(0.5, 0.5, driver.lab, canvas.drawn, canvas.box.to_pixels())
    middle = canvas.box.data_at(canvas.box.area.center())
    return next(iter(view.tool.stops(pointer)), middle)


def _round_the_plot(canvas):
    area = canvas.box.area
    offsets = (QPointF(x * area.width(), y * area.height()) for x, y in circle(MOVES))
    return [canvas.box.data_at(area.topLeft() + offset) for offset in offsets]


class FrameBudget:
    def __init__(self, driver, clock, window_clock):
        self._window_clock = window_clock
        self._driver = driver
        self._clock = clock
        self._floor = None  # the latest, which lies between one timing and the next
        self._timings = {"drags": [], "sliders": []}

    def drags(self, scene):
        for view in scene.views:
            if view.tool.takes_drags:
                usual = Drag("a point" if view.tool.edits_points else "its handle")
                for drag in DRAGS.get(view.name, [usual]):
                    self._drag(scene, view, drag)

    def _drag(self, scene, view, drag):
        driver = self._driver
        open_scene(driver, scene, drag.settings, view)
        self._floor = self._floor or self._measure_floor()
        places = _round_the_plot(driver.canvas(view.name))
        driver.press(view.name, *(drag.start or _first_handle(driver, view)))
        driver.hover(view.name, *places[-1])  # the first move of a drag is exact, like a click
        driver.settle()
        moves = self._time([partial(driver.hover, view.name, *place) for place in places])
        driver.release(view.name, *places[-1])
        self._report("drags", f"{_title(scene)} {view.name}, dragging {drag.name}", moves)

    def sliders(self, scene):
        open_scene(self._driver, scene, {})
        controls = self._driver.window.sidebar.controls
        with_slider = [path for path, each in controls.items() if getattr(each, "slider", None)]
        variants = [{}, ANY] if "prior.slope" in controls else [{}]
        for path in with_slider:
            for settings in variants:
                self._slide(scene, path, SWITCHED_ON.get(path, {}) | settings)
            if path == "noise" and Shared.weights in scene.settings:
                self._slide(scene, path, {"weights": "cube"})

    def _slide(self, scene, path, settings):
        driver = self._driver
        open_scene(driver, scene, settings)
        if driver.window.sidebar.controls[path].isHidden():
            return  # it does nothing here
        slider = driver.control(path).slider
        if not slider.isVisible():
            return
        self._floor = self._floor or self._measure_floor()
        across = np.linspace(12, slider.width() - 12, MOVES + 4)
        places = [QPoint(round(x), slider.height() // 2) for x in across]
        QTest.mousePress(slider, LEFT, NONE, places[0])
        for place in places[:4]:  # the first move of a drag is exact, like a click
            QTest.mouseMove(slider, place)
        driver.settle()
        sweep = [partial(QTest.mouseMove, slider, place) for place in places[4:]]
        moves = self._time(sweep)
        if len(moves) < MOVES / 2:  # a slider with few values goes back as well
            moves += self._time(reversed(sweep))
        QTest.mouseRelease(slider, LEFT, NONE, places[-1])
        words = [_title(scene), path, *(f"{name}={value}" for name, value in settings.items())]
        self._report("sliders", " ".join(words), moves)

    def _time(self, moves):
        """For each move that edits the lab: the milliseconds until every plot has been painted
        with the result of that very move, and whether any plot was painted.
        """
        driver, timed = self._driver, []
        paints = Paints(panel.canvas for panel in driver.window.workspace.panels_on_show)
        with self._window_clock.running_as(self._clock):
            for move in moves:
                before, paints.count = driver.lab, 0
                began = self._clock()
                move()
                if driver.lab != before:
                    wait_for(lambda: driver.window.scheduler.up_to_date)
                    QApplication.processEvents()
                    QApplication.processEvents()
                    timed.append((1e3 * (self._clock() - began), paints.count > 0))
        return timed

    def _measure_floor(self):
        return floor_ms(self._driver.window.size().toTuple(), clock=self._clock)

    def _report(self, kind, name, moves):
        self._driver.settle()
        if not moves:
            print(f"{name}: NOTHING MOVED", flush=True)
            return
        before, self._floor = self._floor, self._measure_floor()
        floor = (before + self._floor) / 2
        times, painted = np.transpose(moves)
        median, slow = np.percentile(times, [50, 95])
        timing = Timing(name, median / floor, slow / floor, changes_plots=painted.mean() >= 0.5)
        self._timings[kind].append(timing)
        remarks = "  (most moves change no plot)" * (not timing.changes_plots)
        print(
            f"{name}: {timing.median:.2f} floors, and {timing.slow:.2f} at the 95th percentile "
            f"({median:.1f} and {slow:.1f} ms; floor {floor:.1f} ms){remarks}"
            + "  MISSED"
            * int(timing.missed),
            flush=True,
        )

    def summarise(self):
        """What changes no plot is left out of the middle value, but can still miss."""
        for kind, timings in self._timings.items():
            if shown := [(each.median, each.slow) for each in timings if each.changes_plots]:
                middle, worst = np.median(shown, axis=0), np.max(shown, axis=0)
                print(
                    f"{len(shown)} {kind} change a plot: {middle[0]:.2f} floors for the middle one "
                    f"and {worst[0]:.2f} for the slowest; at the 95th percentile, {middle[1]:.2f} "
                    f"and {worst[1]:.2f}"
                )
        for kind, timings in self._timings.items():
            if timings:
                missed = sum(each.missed for each in timings)
                print(f"{missed} of {len(timings)} {kind} miss the budget")

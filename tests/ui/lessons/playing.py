"""Answers the steps of a lesson in the real window, wrongly or rightly, by real clicks and keys."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app.lessons.responses.goals import Goal
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint
from app.lessons.responses.questions import Choose, Describe, Estimate
from app.lessons.responses.sketches import Sketch
from app.scenes.navigation import visible_views
from tests.ui.driver import CTRL
from tests.ui.lessons import solutions
from ui.controls.setting_editors import ChoicesEditor, SwitchEditor

solutions.import_all()


def lesson_name(path):
    return path.stem.partition("-")[2]


def _far_end(axis, position):
    """A place near that end of the axis which is further from this one."""
    spaced = np.geomspace if axis.log else np.linspace
    places = spaced(axis.low, axis.high, 41)
    return places[1] if position > places[20] else places[-2]


def _middle(axis):
    return np.sqrt(axis.low * axis.high) if axis.log else (axis.low + axis.high) / 2


class Student:
    """It reads the right answer from the step's numbers, and gives it as a person would."""

    def __init__(self, driver, lesson=""):
        self.driver = driver
        self.lesson = lesson  # its name among the solutions
        self.player = driver.window.lesson_player
        self.panel = driver.window.lesson_panel
        self.plot_answers = driver.window.workspace.plot_answers

    def answer(self, *, rightly):
        self.driver.settle()
        step = self.player.step
        give = {
            Choose: self._choose,
            Estimate: self._estimate,
            Describe: self._describe,
            Goal: self._reach_goal,
            PickPlace: self._pick_place,
            PickPoint: self._pick_point,
            PickCurve: self._pick_curve,
            Sketch: self._sketch,
        }[type(step.response)]
        start_over = self.driver.window.workspace.answer_status.start_over
        if start_over.isVisible() and start_over.isEnabled():
            self.driver.click(start_over)
            self.driver.settle()
        give(step, rightly)
        self.driver.settle()
        assert self.player.answer_text, f"{step.title}: the clicks gave no answer"

    def play_step(self, look=lambda phase: None):
        """Answer wrongly and then rightly. `look` is called when asked, hinted and answered."""
        driver, player = self.driver, self.player
        step = player.step
        driver.settle()
        if player.asking:
            look("asked")
            if step.is_marked:
                self.answer(rightly=False)
                driver.check()
                driver.settle()
                assert player.asking, f"{step.title}: the wrong answer was accepted"
                assert player.answer.first, step.title
                look("hinted")
            if step.response:
                self.answer(rightly=True)
            driver.check()
            driver.settle()
        assert player.revealed, step.title
        look("answered")
        if step.is_marked:
            verdict = player.checker.on_show.verdict
            assert verdict.correct, f"{step.title}: {verdict.given} is not {verdict.right}"
        elif step.response:
            driver.click(self.panel.feedback.mark_right)

    def _choose(self, step, rightly):
        values = self.panel.values
        numbers = range(1, len(step.choices) + 1)
        number = next(n for n in numbers if step.response.mark(str(n), values).correct is rightly)
        self.driver.click(self.driver.choice_row(number).button)

    def _estimate(self, step, rightly):
        response = step.response
        number = self.panel.values.get(response.right, response.right)
        if not rightly:
            number += (1 + 3 * response.within) * max(abs(number), 0.1) + 3 * response.within
        box = self.panel.answer.number
        QTest.keyClick(box, Qt.Key.Key_A, CTRL)
        QTest.keyClicks(box, f"{100 * number:.9g}%" if response.percent else f"{number:.9g}")

    def _describe(self, step, rightly):
        QTest.keyClicks(self.panel.answer.words, "I think so.")

    def _reach_goal(self, step, rightly):
        key = self.lesson, step.id
        if rightly:
            assert key in solutions.SOLUTIONS, f"{key} has no solution"
            solutions.SOLUTIONS[key](self.driver, step)
        elif key in solutions.MISSES:
            solutions.MISSES[key](self.driver, step)
        else:
            self._move_carelessly(step)

    def _move_carelessly(self, step):
        """Make small changes until one is taken: to a control, to a handle, or by a click."""
        driver = self.driver
        for setting in step.response.may_set:
            if control := driver.window.sidebar.controls.get(setting.path):
                self._nudge(control)
            if self.player.answer_text:
                return
        for view in visible_views(driver.lab):
            driver.canvas(view.name).setFocus()
            keys = (Qt.Key.Key_N, Qt.Key.Key_D, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_D)
            for key in keys if step.response.may_set else ():
                driver.key(key)
            if not self.player.answer_text:
                driver.key(Qt.Key.Key_Return)  # where N has led, if a click is what it takes
            plot = driver.plot(view.name)
            for x in (_far_end(plot.x, plot.x.high), _middle(plot.x)):
                if not self.player.answer_text:
                    driver.click_at(view.name, x, _middle(plot.y))
            if self.player.answer_text:
                return

    def _nudge(self, control):
        if isinstance(control, ChoicesEditor):
            self.driver.click(next(iter(control.boxes.values())))
        elif isinstance(control, SwitchEditor):
            self.driver.click(control.box)
        elif widget := getattr(control, "slider", None) or getattr(control, "combo", None):
            for key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
                if not self.player.answer_text:
                    QTest.keyClick(widget, key)
                    self.driver.drawn()

    def _pick_place(self, step, rightly):
        plot = self.driver.plot(step.plot_name)
        x, y = step.response.right_place(plot, self.panel.values)
        if not rightly:
            x = x if x is None else _far_end(plot.x, x)
            y = y if y is None else _far_end(plot.y, y)
        x = _middle(plot.x) if x is None else x
        y = _middle(plot.y) if y is None else y
        self.driver.click_at(step.plot_name, x, y)

    def _pick_point(self, step, rightly):
        plot = self.driver.plot(step.plot_name)
        x, y = step.response.right_points(plot, self.panel.values)
        if not rightly:
            every_x, every_y = step.response.candidates(plot)
            gaps = np.hypot(every_x[:, None] - x, every_y[:, None] - y).min(axis=1)
            x, y = every_x[[gaps.argmax()]], every_y[[gaps.argmax()]]
        self.driver.click_at(step.plot_name, x[0], y[0])

    def _pick_curve(self, step, rightly):
        """The N key goes from curve to curve, and Enter picks."""
        right = step.response.right_names(self.panel.values)
        self.driver.canvas(step.plot_name).setFocus()
        for _ in step.response.among:
            self.driver.key(Qt.Key.Key_N)
            self.driver.key(Qt.Key.Key_Return)
            if (self.player.answer_text in right) is rightly:
                return

    def _sketch(self, step, rightly):
        """The right sketch is a dozen clicks on the curve, and the wrong one a level stroke."""
        view = step.plot_name
        plot = self.plot_answers.marked_plot
        x, y = step.response.true_curve(plot)
        if not rightly:
            height = _far_end(plot.y, np.median(y))
            self.driver.drag(view, (x[0], height), (x[-1], height))
            return
        spaced = np.geomspace if plot.x.log else np.linspace
        for across in spaced(x[0], x[-1], 12):
            place = self.driver.canvas(view).pixel_at(across, np.interp(across, x, y))
            self.driver.click_at(view, *self.driver.canvas(view).box.data_at(place))

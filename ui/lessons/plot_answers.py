"""Joins the plots to a lesson's step: their tools, the answer's marks, and the lock on the Lab."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from app.errors import LabError
from app.lessons import Step
from app.lessons.answer_marking import MarkingInputs
from app.lessons.on_plot.answer_marks import right_marks, room_in_legend, with_marks, your_marks
from app.lessons.on_plot.answer_tools import AnswerSlot, tool_for
from app.lessons.on_plot.limited_tools import WithinLock, WithoutAdding, invites_points
from app.lessons.on_plot.lock import Lock
from app.lessons.on_plot.teacher_questions import questions_that_stay
from app.lessons.question_on_show import teaches_the_same
from app.lessons.responses import added_points
from app.lessons.responses.goals import Goal
from app.lessons.responses.kinds import OnPlot
from app.lessons.responses.picks import PickPoint
from app.lessons.responses.questions import Values
from app.lessons.responses.sketches import Sketch
from app.plotting.marks import Mark
from app.plotting.plot import Plot
from app.running.experiment import Request
from app.running.scheduler import Scheduler
from app.scenes.navigation import Navigation, scene_of
from app.scenes.runs import run_of
from app.scenes.tool import Tool
from app.scenes.view import View
from ui.document import Document
from ui.lessons.lesson_player import LessonPlayer
from ui.lessons.pick_history import PickHistory

_QUESTION_STAYS = "The teacher has answered, so that point stays until you press Check."


class PlotAnswers:
    def __init__(self, document: Document, scheduler: Scheduler, player: LessonPlayer) -> None:
        self._document = document
        self._scheduler = scheduler
        self._player = player
        self._step: Step | None = None
        self._inputs: MarkingInputs | None = None  # for a pick or a sketch
        self._answer_tool = Tool()
        self._results: dict[str, Any] | None = None
        self.marked_plot: Plot | None = None  # the one by which a pick or a sketch is marked
        self._values: Values = {}
        self._drawn: tuple[object, Plot] | None = None  # the last plot, after what it was made of
        self.picks = PickHistory(document, player, self._give_on_plot)
        document.find_lock = self.lock
        document.withholds_play = self._withholds_play
        document.withholds_run = self._withholds_run
        document.changed.connect(self._take_goal)

    def lock(self) -> Lock | None:
        player = self._player
        if player.step and player.step.on_picture and player.asking:
            return Lock(player.step, player.answer_is_open)
        return None

    def _withholds_play(self) -> bool:
        """Play could give an answer away, so a step that names its controls must name Play's."""
        lab = self._document.lab
        timeline = scene_of(lab).timeline
        if timeline is None:
            return False
        if self._player.has_no_picture:
            return True
        if lock := self.lock():
            return not lock.has_control_for(timeline.position)
        step = self._player.step
        lesson = self._player.lesson
        if not (step and lesson and self._player.answer_is_open) or not lesson.withholds_play:
            return False
        named = step.question[Navigation.controls]
        return bool(named) and timeline.position.path not in named

    def _withholds_run(self) -> bool:
        """A simulation that the step starts with its answer would give that answer away."""
        if self._player.has_no_picture:
            return True
        step = self._player.step
        lesson = self._player.lesson
        if not (step and lesson and self._player.answer_is_open) or not lesson.withholds_play:
            return False
        run = run_of(step.question)
        return bool(run and run.wanted(step.answer) and not run.wanted(step.question))

    # Taking the answer

    @property
    def awaits_points(self) -> bool:
        """Whether a point is to be picked among points that a simulation has yet to settle."""
        step = self._step
        if not (step and self._inputs and isinstance(step.response, PickPoint)):
            return False
        lab = self._document.lab
        run = run_of(step.question)
        if run and run.wanted(lab) < run.wanted(step.question):  # it is paused
            return True
        requests = self._inputs.requests
        names = [(self, name) for name in requests if requests[name].experiment.streams]
        scheduler = self._scheduler
        return any(scheduler.result(name) is None or scheduler.is_outdated(name) for name in names)

    def _take_goal(self) -> None:
        """A goal's answer follows the Lab on show. Until something is changed, there is none."""
        step = self._player.step
        if not (step and isinstance(step.response, Goal) and self._player.answer_is_open):
            return
        asked = self._questions_that_stay()
        if (
            asked
            and added_points.added_to(step.question, self._document.lab)[: len(asked)] != asked
        ):
            self._bring_questions_back(step, step.response)
            return
        text = step.response.text_of(step.question, self._document.lab)
        is_untouched = text == step.response.text_of(step.question, step.question)
        self._give("" if is_untouched else text)

    def _questions_that_stay(self) -> list[added_points.Row]:
        player = self._player
        if player.step is None or player.is_homework:  # there, any answer can be changed
            return []
        return questions_that_stay(player.step, player.answer_text, first_try=player.answer.first)

    def _bring_questions_back(self, step: Step, goal: Goal) -> None:
        """Undo or Redo has led to a Lab without them."""
        player = self._player
        lab = goal.applied(step.question, player.answer_text)
        self._document.turn_to(lab, player.lesson, player.index, revealed=False)
        self._document.inform(_QUESTION_STAYS)

    def _give(self, text: str) -> None:
        if text != self._player.answer_text:
            self._player.type_answer(text)

    def _give_on_plot(self, text: str) -> None:
        """The Lab stays as it is, so the window must be told to draw."""
        self._give(text)
        self._player.changed.emit()

    @property
    def can_start_over(self) -> bool:
        player = self._player
        return (
            player.answer_is_open and bool(player.answer_text) and not self._questions_that_stay()
        )

    def start_over(self) -> None:
        step = self._player.step
        if step and isinstance(step.response, Goal):
            self._player.restore_picture()
        else:
            self.picks.end_stroke()
            self.picks.change_to("")

    # The tools

    def tool_of(self, view: View) -> Tool:
        step = self._player.step
        if step is None:
            return view.tool
        if lock := self.lock():
            is_asked_on = isinstance(step.response, OnPlot) and view.name == step.plot_name
            if is_asked_on and self.awaits_points:
                return Tool()
            return (
                self._answer_tool if is_asked_on and lock.is_open else WithinLock(view.tool, lock)
            )
        if invites_points(step, revealed=self._player.revealed):
            return view.tool
        return WithoutAdding(view.tool)

    # The marks

    def wanted(self) -> dict[Hashable, Request[Any]]:
        """The window asks this before it draws."""
        step = self._player.step
        if step is not self._step:
            self._turn_to(step)
        requests = self._inputs.requests if self._inputs else {}
        return {(self, name): request for name, request in requests.items()}

    def _turn_to(self, step: Step | None) -> None:
        self._step = step
        self.picks.clear()
        self._inputs = None
        self._results = None
        self.marked_plot = None
        if step and isinstance(step.response, OnPlot):
            self._inputs = MarkingInputs(step, "")
            slot = AnswerSlot(lambda: self._player.answer_text, self.picks.change_to)
            self._answer_tool = tool_for(step.response, slot)

    def _follow_results(self, inputs: MarkingInputs) -> None:
        results = {name: self._scheduler.result((self, name)) for name in inputs.requests}
        if results != self._results:
            self._results = results
            self.marked_plot = None
            with suppress(LabError):  # the panel tells of a mistake in the lesson
                self._values = inputs.verdict(results).values
                self.marked_plot = inputs.plot(results)

    def with_answer(self, view: View, plot: Plot) -> Plot:
        """The plot with the student's pick or sketch, and after Check with the right one too."""
        step = self._step
        player = self._player
        if not (step and self._inputs and view.name == step.plot_name):
            return plot
        if player.revealed and not teaches_the_same(self._document.lab, step.answer):
            return plot  # the student has moved on to another picture
        self._follow_results(self._inputs)
        made_of = plot, step, player.answer_text, player.revealed, self.marked_plot
        if not self._drawn or self._drawn[0] != made_of:
            self._drawn = made_of, self._draw(step, plot)
        return self._drawn[1]

    def _draw(self, step: Step, plot: Plot) -> Plot:
        response = step.response
        marked = self.marked_plot
        text = self._player.answer_text
        assert response
        if marked and (marked.x.label, marked.y.label) == (plot.x.label, plot.y.label):
            if isinstance(response, Sketch):  # so that the axes stay when the curve appears
                plot = replace(plot, x=marked.x, y=marked.y)
        elif self._player.revealed:
            return plot
        marks: list[Mark] = []
        with suppress(LabError):  # a damaged answer is not drawn
            if self._player.revealed and marked:
                marks += right_marks(response, self._values, marked, plot)
            if text:
                marks += your_marks(response, text, plot)
        return with_marks(plot, response, marks or [room_in_legend()])

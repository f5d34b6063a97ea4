"""The chosen step, tried out as it is written. The workers compute what that takes.

It shows the right answer on the plot, lets a click set it, and warns of a step that is too easy.
"""

from collections.abc import Hashable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from app.lessons.editing.computed_warnings import Findings, FindingsInputs
from app.lessons.editing.edited_lesson import review
from app.lessons.on_plot.answer_marks import with_marks
from app.lessons.on_plot.author_tool import AuthorClick
from app.lessons.question_on_show import teaches_the_same
from app.lessons.responses.kinds import Pick
from app.plotting.plot import Plot
from app.running.experiment import Request
from app.running.scheduler import Scheduler
from app.scenes.tool import Tool
from app.scenes.view import View
from ui.document import Document
from ui.lesson_editor.lesson_editor import LessonEditor


class StepTrial(QObject):
    clicked = Signal(str, object, str)  # the plot's name, the Plot, and the answer's text

    def __init__(
        self, lesson_editor: LessonEditor, document: Document, scheduler: Scheduler
    ) -> None:
        super().__init__(document)
        self._lesson_editor = lesson_editor
        self._document = document
        self._scheduler = scheduler
        self.waits_for_click = False
        self._trial: FindingsInputs | None = None
        self._found: tuple[object, Findings] | None = None  # after what they were found from
        self._drawn: tuple[object, Plot] | None = None  # likewise

    def wanted(self) -> dict[Hashable, Request[Any]]:
        """The window asks this before it draws."""
        if not self._lesson_editor.on_show:
            self._trial = None
            self.waits_for_click = False
            return {}
        step = self._lesson_editor.edited.step
        if self._trial is None or self._trial.step is not step:
            self._trial = FindingsInputs(step, review(step).step)
        return {(self, name): request for name, request in self._trial.requests.items()}

    @property
    def findings(self) -> Findings:
        trial = self._trial
        if trial is None:
            return Findings()
        running = [job.request for job in self._scheduler.jobs]
        results = {
            name: None if request in running else self._scheduler.result((self, name))
            for name, request in trial.requests.items()
        }
        if not self._found or self._found[0] != (trial, results):
            self._found = (trial, results), trial.findings(results)
        return self._found[1]

    def tool_of(self, view: View) -> Tool | None:
        """None, unless the next click sets the right answer."""
        response = self._lesson_editor.edited.step.response
        if self.waits_for_click and isinstance(response, Pick):
            return AuthorClick(response, partial(self.clicked.emit, view.name))
        return None

    def with_answer(self, view: View, plot: Plot) -> Plot:
        step = self._trial.step if self._trial else None
        if not (step and isinstance(step.response, Pick) and view.name == step.plot_name):
            return plot
        marks = self.findings.right_marks
        if not marks or not teaches_the_same(self._document.lab, step.question):
            return plot
        if not self._drawn or self._drawn[0] != (plot, marks):
            self._drawn = (plot, marks), with_marks(plot, step.response, list(marks))
        return self._drawn[1]

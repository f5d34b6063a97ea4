"""The tool with which a lesson's author clicks the right place, point or curve."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from app.errors import LabError
from app.lessons.on_plot.answer_tools import AnswerSlot, Place, tool_for
from app.lessons.responses.kinds import Pick
from app.lessons.responses.picks import PickCurve
from app.lessons.step_views import marks_of
from app.model.settings import NO_CHANGES, Changes
from app.plotting.marks import Curve, Dots
from app.plotting.plot import Plot
from app.scenes.tool import Hover, Pointer, Tool


@dataclass(frozen=True)
class AuthorClick(Tool):
    """It picks as a student's tool does. A plot that has nothing to pick ignores it."""

    response: Pick
    take: Callable[[Plot, str], None]  # it is given the plot, and the answer's text

    def _students_tool(self, plot: Plot) -> Tool:
        response = self.response
        if isinstance(response, PickCurve):
            response = replace(response, among=tuple(marks_of(plot, Curve, Dots)))
            if not response.among:
                return Tool()
        return tool_for(response, AnswerSlot(lambda: "", lambda text: self.take(plot, text)))

    def hover(self, pointer: Pointer) -> Hover:
        with suppress(LabError):
            return self._students_tool(pointer.plot).hover(pointer)
        return Hover()

    def click(self, pointer: Pointer) -> Changes:
        """It waits for the release, which would otherwise reach the plot's own tool."""
        with suppress(LabError):
            self._students_tool(pointer.plot).press(pointer)
        return NO_CHANGES

    def stops(self, pointer: Pointer) -> Sequence[Place]:
        with suppress(LabError):
            return self._students_tool(pointer.plot).stops(pointer)
        return ()

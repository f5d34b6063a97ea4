"""What the forms for the kinds of answer share."""

from dataclasses import replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.lessons import Step
from app.lessons.responses.kinds import Response
from app.plotting.plot import Plot

R = TypeVar("R", bound=Response)


class KindForm(QWidget, Generic[R]):
    """It remembers what was typed while another kind of answer is chosen."""

    edited = Signal(object)  # the box that was typed in, or None

    def __init__(self, label: str, blank: R) -> None:
        super().__init__()
        self.label = label
        self.response = self._blank = blank

    def fill(self, response: Response | None) -> None:
        """An answer of another kind leaves the form blank."""
        self.response = response if isinstance(response, type(self._blank)) else self._blank
        self._fill_boxes()

    def _fill_boxes(self) -> None:
        raise NotImplementedError

    def offer(self, step: Step, plot: Plot | None) -> None:
        """List what can be chosen in this step. `plot` is the one that it is answered on."""

    def _change(self, box: QWidget | None = None, **changes: Any) -> None:
        self.response = replace(self.response, **changes)
        self.edited.emit(box)

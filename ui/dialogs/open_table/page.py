"""What the dialog's page for points and its page for features have in common."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QComboBox, QLabel, QWidget

from ui.banner import Tone
from ui.theme import SMALL_GAP, styled
from ui.widgets import column


class Page(QWidget):
    """A plain Page is empty, and only says why the file cannot be opened in that way."""

    changed = Signal()

    def __init__(self, problem: str = "") -> None:
        super().__init__()
        self.message = problem
        self.tone: Tone = "error"
        self.warning = ""
        self.is_ready = False

    def report(self, summary: str, *, warning: str = "") -> None:
        self._say(summary, "info", warning=warning, is_ready=True)

    def ask(self, question: str) -> None:
        self._say(question, "warning")

    def refuse(self, problem: str) -> None:
        self._say(problem, "error")

    def _say(self, message: str, tone: Tone, *, warning: str = "", is_ready: bool = False) -> None:
        self.message = message
        self.tone = tone
        self.warning = warning
        self.is_ready = is_ready
        self.changed.emit()


def choice_box(name: str) -> QComboBox:
    """A list that starts with nothing chosen, and that no long name can widen."""
    box = QComboBox(placeholderText="Choose…")
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    return box


def caption(text: str, widget: QWidget) -> QLabel:
    label = styled(QLabel(text), "muted")
    label.setBuddy(widget)
    return label


def captioned(text: str, widget: QWidget) -> QBoxLayout:
    return column(caption(text, widget), widget, gap=SMALL_GAP)

"""The rows of Export plot that choose the figure's size, or take a typed one."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit

from app.errors import LabError
from app.plotting import typed_size
from app.plotting.layout import COLUMN, SLIDE, Size
from ui.controls.inputs import TypingBox
from ui.dialogs.forms import add_box
from ui.widgets import Text, named

_TYPED = "As typed"


class SizeRows(QObject):
    """The boxes show the size that is chosen from the list. Typing in one makes it "As typed"."""

    changed = Signal()

    def __init__(self, form: QFormLayout, on_screen: Callable[[], Size]) -> None:
        super().__init__(form)
        self._form = form
        self._presets: dict[str, Callable[[], Size]] = {
            "Slide, 16:9": lambda: SLIDE,
            "Report column": lambda: COLUMN,
            "As on screen": on_screen,
        }
        self.choice = add_box(form, "&Size")
        self.choice.addItems([*self._presets, _TYPED])
        self.width = self._add_number("Wi&dth")
        self.height = self._add_number("H&eight")
        self.units = add_box(form, "U&nit")
        self.units.addItems([unit.name for unit in typed_size.UNITS])
        self.type_size = self._add_number("Type in p&oints")
        self.problem = Text(bold=True)
        form.addRow(self.problem)
        form.setRowVisible(self.problem, False)
        self.choice.currentIndexChanged.connect(self._chosen)
        self.units.currentIndexChanged.connect(self._chosen)

    def _add_number(self, caption: str) -> QLineEdit:
        box = named(TypingBox(), caption.replace("&", ""))
        box.textEdited.connect(self._typed)
        self._form.addRow(caption, box)
        return box

    @property
    def _unit(self) -> typed_size.Unit:
        return typed_size.UNITS[self.units.currentIndex()]

    @property
    def size(self) -> Size:
        """Raises LabError if a typed number cannot be used."""
        if preset := self._presets.get(self.choice.currentText()):
            return preset()
        return Size(
            typed_size.read_width(self.width.text(), self._unit),
            typed_size.read_height(self.height.text(), self._unit),
            typed_size.read_type_size(self.type_size.text()),
            typed_size.DPI,
        )

    def checked_size(self) -> Size | None:
        """None if a typed number cannot be used. The reason then stands under the boxes."""
        size = None
        try:
            size = self.size
        except LabError as error:
            self.problem.set_text(str(error))
        self._form.setRowVisible(self.problem, size is None)
        return size

    def show_preset(self) -> None:
        if self.choice.currentText() != _TYPED:
            self._show(self.size)

    def _show(self, size: Size) -> None:
        per_inch = self._unit.per_inch
        self.width.setText(f"{size.width * per_inch:.4g}")
        self.height.setText(f"{size.height * per_inch:.4g}" if size.height else "auto")
        self.type_size.setText(f"{size.type:g}")

    def _chosen(self) -> None:
        self.show_preset()
        self.changed.emit()

    def _typed(self) -> None:
        self.choice.setCurrentText(_TYPED)
        self.changed.emit()

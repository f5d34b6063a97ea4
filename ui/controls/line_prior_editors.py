"""The controls for the slope and the intercept of a prior over lines."""

from PySide6.QtWidgets import QBoxLayout

from app.data import typed_numbers
from ui.controls.inputs import QuietCombo, ValueBox, labelled
from ui.controls.setting_editors import Editor, TextEditor
from ui.widgets import column, row

Distribution = tuple[str, float, float]  # a family, and its two parameters

# Each family's caption, and the parameters with which it starts.
_FAMILIES = {
    "uniform": ("Uniform: low, high", (0.0, 1.0)),
    "normal": ("Normal: mean, deviation", (0.5, 0.1)),
    "beta": ("Beta: a, b", (2.0, 2.0)),
}


class SlopeEditor(TextEditor[tuple[float, float]]):
    def title(self) -> str:
        return "Slope a, or low,high"


class InterceptEditor(Editor[Distribution]):
    """A list of families, and a box for each of the two parameters."""

    def build(self) -> QBoxLayout:
        self.family = QuietCombo("Intercept family")
        for family, (caption, _) in _FAMILIES.items():
            self.family.addItem(caption, family)
        self.family.activated.connect(self._choose_family)
        self.boxes = [ValueBox(f"Intercept parameter {n}") for n in (1, 2)]
        for box in self.boxes:
            box.editingFinished.connect(self._typed)
        return column(labelled(self.heading, self.family), row(*self.boxes), gap=2)

    def _choose_family(self) -> None:
        family = self.family.currentData()
        if family != self.document.lab[self.setting][0]:
            _, parameters = _FAMILIES[family]
            self.send((family, *parameters))

    def _typed(self) -> None:
        family, *parameters = self.document.lab[self.setting]
        with self.refusing_here():
            first, second = map(_parameter_in, self.boxes, parameters)
            value = self.setting.parse(f"{family}:{first.value},{second.value}")
            self.send_typed(value, first.note or second.note)
        self.revert()

    def show_value(self, value: Distribution) -> None:
        family, *parameters = value
        self.family.setCurrentIndex(self.family.findData(family))
        for box, parameter in zip(self.boxes, parameters, strict=True):
            box.setText(f"{parameter:.6g}")


def _parameter_in(box: ValueBox, old: float) -> typed_numbers.Typed:
    """A box that was not edited keeps its exact value, of which it shows only six digits."""
    return typed_numbers.coordinate(box.text()) if box.isModified() else typed_numbers.Typed(old)

"""The forms for a place, a point or a curve to pick, and for a curve to sketch."""

from typing import TypeVar

from PySide6.QtWidgets import QLabel, QWidget

from app.lessons import Step, step_views
from app.lessons.files.saving import written_tolerance
from app.lessons.responses.kinds import OnPlot
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint, read_place
from app.lessons.responses.sketches import Sketch
from app.limits import MAX_CHOICES
from app.plotting.marks import Curve, Dots
from app.plotting.plot import Plot
from ui.controls.inputs import Combo
from ui.lesson_editor.boxes import Ticks, fill_combo, fill_line, line_box
from ui.lesson_editor.kind_form import KindForm
from ui.lesson_editor.number_box import NumberBox, align, read_tolerance
from ui.widgets import Text, column, row

R = TypeVar("R", bound=OnPlot)
Near = TypeVar("Near", bound=PickPlace | PickPoint)


class PlotForm(KindForm[R]):
    """Where the question has several plots, it asks on which of them the answer is given."""

    def __init__(self, label: str, blank: R) -> None:
        super().__init__(label, blank)
        self.on = Combo("Plot")
        self._on_row = QWidget()
        self._on_row.setLayout(row(QLabel("On the plot"), self.on, stretch=self.on))
        self._rows = column(self._on_row, gap=4)
        self.setLayout(self._rows)
        self.on.activated.connect(lambda: self._change(on=self.on.currentData()))

    def offer(self, step: Step, plot: Plot | None) -> None:
        labels = step_views.plots_of(step.question)
        shown = {name: labels[name] for name in step_views.shown_plots(step.question)}
        fill_combo(self.on, shown, step.plot_name)
        self._on_row.setVisible(list(shown) != [step.plot_name])

    def take_click(self, on: str, plot: Plot, text: str) -> None:
        """Make this the right answer. `text` is the answer that the click would give a student."""
        raise NotImplementedError


class _NearForm(PlotForm[Near]):
    def __init__(self, label: str, blank: Near, digits: int) -> None:
        super().__init__(label, blank)
        self._digits = digits
        self.across = NumberBox("Across", "Anywhere")
        self.up = NumberBox("Up", "Anywhere")
        for box in (self.across, self.up):
            box.box.setToolTip("In the units of the axis. Leave it empty to ask along the other.")
            self._rows.addWidget(box)
        align(self.across.label, self.up.label)
        self.across.edited.connect(lambda x: self._change(self.across, x=x))
        self.up.edited.connect(lambda y: self._change(self.up, y=y))

    def _fill_boxes(self) -> None:
        self.across.fill(self.response.x)
        self.up.fill(self.response.y)

    def take_click(self, on: str, plot: Plot, text: str) -> None:
        """A question along one axis stays so."""
        x, y = read_place(text)
        clicked = {"x": plot.x.in_units(x), "y": plot.y.in_units(y)}
        asked = [key for key in clicked if getattr(self.response, key) is not None] or clicked
        rounded = {key: float(f"{clicked[key]:.{self._digits}g}") for key in asked}
        self._change(None, on=on, **rounded)
        self._fill_boxes()


class PlaceForm(_NearForm[PickPlace]):
    def __init__(self) -> None:
        super().__init__("A place on the plot", PickPlace(), digits=3)
        self.within = line_box("Tolerance", "A twentieth of each axis")
        self.within.setToolTip("A distance such as 0.01, or a share of the number such as 5%")
        label = QLabel("Within")
        align(self.across.label, self.up.label, label)
        self._rows.addLayout(row(label, self.within))
        self.within.textEdited.connect(self._take_within)

    def _fill_boxes(self) -> None:
        super()._fill_boxes()
        fill_line(self.within, str(written_tolerance(self.response)))

    def _take_within(self, text: str) -> None:
        within, relative = read_tolerance(text) if text.strip() else (None, False)
        self._change(self.within, within=within, relative=relative)


class PointForm(_NearForm[PickPoint]):
    def __init__(self) -> None:
        super().__init__("A point on the plot", PickPoint(), digits=5)
        self._among_label = Text("Only these points can be picked, if any are ticked:")
        self.among = Ticks()
        self._rows.addWidget(self._among_label)
        self._rows.addWidget(self.among)
        self.among.edited.connect(lambda names: self._change(among=tuple(names)))

    def offer(self, step: Step, plot: Plot | None) -> None:
        super().offer(step, plot)
        among = self.response.among
        labels = step_views.marks_of(plot, Dots, also=among)
        labels = labels if among or len(labels) > 1 else {}
        self.among.fill(labels, among)
        self._among_label.setVisible(bool(labels))


class CurveForm(PlotForm[PickCurve]):
    def __init__(self) -> None:
        super().__init__("A curve on the plot", PickCurve((), 1))
        self.among = Ticks()
        self.right = Combo("Right curve")
        self._rows.addWidget(Text("The curves to choose from", bold=True))
        self._rows.addWidget(self.among)
        self._rows.addLayout(row(QLabel("Right curve"), self.right, stretch=self.right))
        self.among.edited.connect(self._take_among)
        self.right.activated.connect(lambda: self._change(right=self.right.currentData()))

    def _fill_boxes(self) -> None:
        """All of them wait for the plot."""

    def offer(self, step: Step, plot: Plot | None) -> None:
        super().offer(step, plot)
        pick = self.response
        labels = step_views.marks_of(plot, Curve, Dots, also=pick.among)
        self.among.fill(labels, pick.among)
        numbered: dict[int | str, str] = {n: labels[name] for n, name in enumerate(pick.among, 1)}
        if isinstance(pick.right, str):
            numbered[pick.right] = f"Computed: {pick.right}"
        fill_combo(self.right, numbered, pick.right)

    def _take_among(self, names: list[str]) -> None:
        """The right curve stays right. If it is unticked, another must be chosen."""
        right = self.response.right
        if isinstance(right, int) and 0 < right <= len(self.response.among):
            name = self.response.among[right - 1]
            right = names.index(name) + 1 if name in names else 0
        self._change(among=tuple(names), right=right)

    def take_click(self, on: str, plot: Plot, text: str) -> None:
        """With no curves ticked yet, the student chooses from all of them."""
        curves = list(step_views.marks_of(plot, Curve, Dots))
        kept = [name for name in self.response.among if name in curves] or curves[: MAX_CHOICES - 1]
        among = tuple(dict.fromkeys((*kept, text)))
        self._change(on=on, among=among, right=among.index(text) + 1)


class SketchForm(PlotForm[Sketch]):
    def __init__(self) -> None:
        super().__init__("A sketch of a curve", Sketch(""))
        self.curve = Combo("Curve to sketch")
        self.curve.setPlaceholderText("Choose one")
        self.within = line_box("Tolerance", "The mean gap that is allowed, such as 8%")
        self._rows.addLayout(row(QLabel("Curve"), self.curve, stretch=self.curve))
        self._rows.addLayout(row(QLabel("Within"), self.within, QLabel("of the plot's height")))
        self._rows.addWidget(Text("The curve is hidden while asking.", italic=True))
        self.curve.activated.connect(lambda: self._change(curve=self.curve.currentData()))
        self.within.textEdited.connect(
            lambda text: self._change(self.within, within=read_tolerance(text)[0])
        )

    def _fill_boxes(self) -> None:
        within = self.response.within
        fill_line(self.within, f"{100 * within:.12g}%" if within > 0 else "")

    def offer(self, step: Step, plot: Plot | None) -> None:
        super().offer(step, plot)
        curve = self.response.curve
        labels = step_views.marks_of(plot, Curve, Dots, also=[curve] if curve else [])
        fill_combo(self.curve, labels, curve)

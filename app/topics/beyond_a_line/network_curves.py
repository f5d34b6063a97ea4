"""The network's loss and errors against the step, drawn as far as the step on show."""

import numpy as np

from app.model.lab import Lab
from app.model.settings import NO_CHANGES, Changes
from app.plotting.marks import Colour, Curve, Dash, Dots, Mark
from app.plotting.plot import Axis, Plot
from app.plotting.ticks import round_up
from app.scenes.standard_tools import MoveCursor
from app.scenes.tool import Key, Pointer
from app.scenes.view import View, hidden_in
from app.topics.beyond_a_line.network_training import (
    NETWORK,
    HiddenLayer,
    NetworkNeeds,
    steps_to_draw,
    with_trouble,
)

_HIGHEST = 5.0  # of the y axis, so that a loss that runs away leaves the errors in sight
_Y_LABEL = "Loss, or share of points wrong"
_WITHOUT_TEST = (
    "Gradient descent works on the loss, which is smooth, and the training error moves in jumps."
)
_WITH_TEST = (
    "Gradient descent works on the loss of the filled points, and the test error counts the "
    "hollow ones."
)
_LOOKS: dict[str, tuple[Colour, Dash, str]] = {
    "loss": ("amber", "chained", "Loss"),
    "train": (NETWORK.colour, "solid", "Training error"),
    "test": (NETWORK.colour, "dashed", "Test error"),
}


def draw(lab: Lab, given: NetworkNeeds) -> Plot:
    training = given.training
    if training is None:
        axes = Axis("Step", 1, 10, log=True), Axis(_Y_LABEL, 0, 1)
        return Plot("There are too many points to train on", *axes, ())
    step = training.step_on_show(lab)
    end = max(training.last_step, 10)
    spread = steps_to_draw(training.last_step)
    drawn = np.append(spread[spread < step], step) if step else spread[:0]
    x = drawn.astype(float)
    marks: list[Mark] = []
    hidden = hidden_in("hidden-layer", lab)
    highest = 0.5
    for name, (colour, dash, label) in _LOOKS.items():
        if np.isnan(training[name][0]):
            continue
        y = training[name][drawn]
        marks += [
            Curve(name, colour, x, y, dash=dash, weight=1.2, label=label),
            Dots(name, colour, x[-1:], y[-1:], hollow=name == "test", size=1.3, guide=True),
        ]
        if name not in hidden:
            highest = max(highest, float(training[name][1:].max(initial=0)))
    shows_loss = "loss" not in hidden
    plot = Plot(
        "Each step follows the slope of the loss" if shows_loss else "The errors during training",
        Axis("Step", 1, 1.3 * end, log=True),
        Axis(
            _Y_LABEL if shows_loss else "Share of points wrong", 0, round_up(min(highest, _HIGHEST))
        ),
        tuple(marks),
        caption=_WITH_TEST if len(training.test) else _WITHOUT_TEST,
        hint="" if "cursor" in hidden else "Press Play, or drag the ring to any step.",
        coloured_words={label.lower(): colour for colour, _, label in _LOOKS.values()},
        columns=training.columns,
        cursor=max(step, 1),
    )
    return with_trouble(plot, training)


class MoveStep(MoveCursor):
    """An arrow key moves the cursor by a tenth of its step, and by one step at least."""

    def key(self, pointer: Pointer, key: Key) -> Changes | None:
        if key not in ("left", "right"):
            return None
        step = pointer.plot.cursor
        if step is None:
            return NO_CHANGES
        stride = max(step // 10, 1)
        moved = step + stride if key == "right" else step - stride
        return self._moved_to(pointer.plot, min(moved, pointer.lab[HiddenLayer.steps]))


CURVES = View(
    "hidden-layer", draw, NetworkNeeds, label="Loss and errors", tool=MoveStep(HiddenLayer.step)
)

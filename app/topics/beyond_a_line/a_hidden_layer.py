"""The scene A hidden layer: a small network, trained on the points before the class's eyes."""

from app.model.lab import Shared
from app.model.layouts import Data
from app.model.settings import Changes, Settings, defaults_of
from app.scenes.example import example_changes, show_an_example
from app.scenes.scene import Action, Command, Controls, Layout, Mode, Scene, Timeline, Topic
from app.topics.beyond_a_line.network_curves import CURVES
from app.topics.beyond_a_line.network_diagram import DIAGRAM
from app.topics.beyond_a_line.network_square import SQUARE, TWO_UNITS_SQUARE
from app.topics.beyond_a_line.network_training import HIDDEN_LAYER, LAST_START, HiddenLayer
from app.topics.beyond_a_line.plane_of_answers import PLANE
from app.topics.beyond_a_line.settings import MORE_DATA_CONTROLS, TAB

_TRAINING_CONTROLS: Settings = (
    HiddenLayer.m,
    HiddenLayer.rate,
    HiddenLayer.penalty,
    HiddenLayer.steps,
    HiddenLayer.start,
)
_USUAL_TRAINING = defaults_of(HiddenLayer.step, *_TRAINING_CONTROLS)

NEW_START = Action(
    lambda _: "New start",
    lambda lab: HiddenLayer.start.to(lab[HiddenLayer.start] % LAST_START + 1),
    "Train again on the same points, from other random weights",
)
# Most happens early, so Play takes single steps at first and then ever more at a time.
TIMELINE = Timeline(
    HiddenLayer.step,
    lambda lab: lab[HiddenLayer.steps] if lab.points else 0,
    noun="step",
    stride=lambda step: 1 + step // 30,
)


def _controls(main: Settings, *, points: Changes, settings: Changes, tip: str) -> Controls:
    """The other controls go under More. `points`, `settings` and `tip` are the example's."""
    others = (*_TRAINING_CONTROLS, Shared.noise, *MORE_DATA_CONTROLS)
    return Controls(
        (Data.layout, *main),
        more=tuple(setting for setting in others if setting not in main),
        actions=(show_an_example(points, _USUAL_TRAINING | settings, tip=tip), NEW_START),
    )


NETWORK_MODE = Mode(
    "network",
    "Network",
    Layout(((SQUARE, DIAGRAM),), more=(CURVES,)),
    _controls(
        (HiddenLayer.units, HiddenLayer.step),
        points=example_changes("ring", count=100, seed=7),
        settings=HiddenLayer.units.to(3),
        tip="Replace the points with a ring, which three units can fence in",
    ),
    timeline=TIMELINE,
)
LOSS_MODE = Mode(
    "loss",
    "Loss",
    Layout(((SQUARE, CURVES),), captions=(CURVES,), more=(DIAGRAM,)),
    _controls(
        (HiddenLayer.units, HiddenLayer.step, HiddenLayer.m, HiddenLayer.rate, HiddenLayer.penalty),
        points=example_changes("moons", count=200, noise=0.1, seed=5),
        settings=HiddenLayer.units.to(12) | HiddenLayer.m.to(50),
        tip="Replace the points with noisy moons, on which long training raises the test error",
    ),
    timeline=TIMELINE,
)
TWO_UNITS_MODE = Mode(
    "two-units",
    "Two units",
    Layout(((TWO_UNITS_SQUARE, PLANE),), captions=(PLANE,)),
    _controls(
        (HiddenLayer.step,),
        points=example_changes("xor", count=40, seed=1),
        settings=HiddenLayer.units.to(2),
        tip="Replace the points with XOR, which two units solve from some starts",
    ),
    timeline=TIMELINE,
)
SCENE = Scene(
    "hidden-layer",
    "A hidden layer",
    TAB,
    question="How do straight lines add up to a curved border?",
    modes=(NETWORK_MODE, LOSS_MODE, TWO_UNITS_MODE),
)
TOPIC = Topic(
    commands=(Command(HIDDEN_LAYER, "a network's loss and errors at each step", CURVES),),
    scenes=(SCENE,),
)

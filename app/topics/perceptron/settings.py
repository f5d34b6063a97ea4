"""The settings that the perceptron's topics share."""

from typing import Literal

from app.limits import MAX_ALPHA, MAX_DIMENSION
from app.model.kinds import Choice, Choices, Grid, Number, Numbers, Numeric, Switch, WholeNumber
from app.model.lab import ALPHA, NOISE, Shared
from app.model.settings import Section, Setting, Settings
from app.running.trials import stop_at_setting, trials_setting
from app.scenes.learners import RULES
from app.scenes.scene import Tab

TAB = Tab("perceptron", "Perceptron curves")

UNIT = Number(0, 1)

Inputs = Literal["sphere", "cube", "correlated"]
ErrorMeasure = Literal["delta", "epsilon"]  # against the teacher, or against the noisy label
LimitingLaw = Literal["small", "large"]  # the end of the α axis at which it holds


def grid_setting(item: Numeric[float], label: str, flag: str) -> Setting[tuple[float, ...]]:
    help = "Where to evaluate the curves. With auto, a grid fills the axis."
    return Setting((), Grid(item, empty="auto"), label, help, flag=flag)


def dimension_setting(default: int) -> Setting[int]:
    kind = WholeNumber(1, MAX_DIMENSION["sphere"], log=True)
    help = "Weights of the simulated perceptron."
    return Setting(default, kind, "Dimension", help, flag="--dimension", symbol="N")


def bins_setting(default: int) -> Setting[int]:
    kind = WholeNumber(1, 1000, slider=(5, 200))
    return Setting(default, kind, "Bins", "Bins of the histogram.", flag="--bins")


# fmt: off
class Curves(Section, prefix="curves"):
    committee = Setting[tuple[int, ...]](
        (3, 7), Numbers(WholeNumber(1, 10_001, odd=True), most=12, empty="none"),
        "Committee sizes", "How many students vote in each committee.",
        flag="--committee", symbol="n")
    alpha = grid_setting(ALPHA, "Values of α", "--alpha")


class Simulation(Section, prefix="simulation"):
    alpha = Setting(
        tuple(step / 2 for step in range(1, 11)), Numbers(ALPHA, most=200),
        "Simulate at α", "The values of α at which learners are trained.", flag="--alpha")
    dimension = dimension_setting(100)
    assumed_noise = Setting[float | None](
        None, NOISE.or_blank("matched"),
        "Assumed noise", "The noise that the learner believes in.",
        flag="--assumed-noise", symbol="μ")
    inputs = Setting[Inputs](
        "sphere",
        Choice({"sphere": "On the sphere", "cube": "On the cube", "correlated": "Correlated"}),
        "Inputs", "Where the simulated inputs come from.", flag="--inputs")
    rivals = Setting[tuple[str, ...]](
        (), Choices(RULES),
        "Rivals", "Ordinary algorithms, trained on the same examples.", flag="--rivals")
    trials = trials_setting(100)
    stop_at = stop_at_setting()


class Penalty(Section, prefix="rules"):
    penalty = Setting(
        0.1, Number(1e-4, 1e4, slider=(1e-4, 100), log=True),
        "Penalty", "The price that ridge and logistic regression pay for long weights.",
        flag="--penalty", symbol="r")


class Axes(Section, prefix="axes"):
    alpha_max = Setting(
        6.0, Number(0.01, MAX_ALPHA, slider=(1, 1000), log=True),
        "Largest α", "The end of the α axis.", flag="--alpha-max", frames_plot=True)
    measure = Setting[ErrorMeasure](
        "delta", Choice({"delta": "δ: against the teacher", "epsilon": "ε: against the label"}),
        "Error", "δ compares with the teacher, and ε with the noisy label.", frames_plot=True)
    log_x = Setting(
        False, Switch(), "Logarithmic α", "Equal steps for equal ratios of α.", frames_plot=True)
    log_y = Setting(
        False, Switch(), "Logarithmic error", "Shows power laws as lines.", frames_plot=True)


class Guides(Section, prefix="view"):
    cursor = Setting(True, Switch(), "Cursor at α", "A draggable line that reads off values.")
    laws = Setting[tuple[LimitingLaw, ...]](
        (), Choices({"small": "Small-α law", "large": "Large-α law"}),
        "Limiting laws", "The closed forms that the curves approach.")
# fmt: on


WITHOUT_GUIDES = Guides.cursor.to(False) | Guides.laws.to(())

# Besides the number of examples, these decide what a simulation gives.
SIMULATION_READS: Settings = (
    Simulation.assumed_noise,
    Simulation.inputs,
    Simulation.dimension,
    Shared.noise,
    Shared.weights,
    Shared.seed,
)
# The same settings, in the order in which a legend names them.
SIMULATION_HELD_BY: Settings = (
    Shared.noise,
    Shared.weights,
    Simulation.dimension,
    Simulation.inputs,
    Simulation.assumed_noise,
    Shared.seed,
)

"""The settings of the tab Real data."""

from collections.abc import Mapping
from typing import Any, Literal

from app.data.table_settings import TableData
from app.limits import MAX_SIMULATED_EXAMPLES
from app.model.kinds import Choice, Choices, Grid, Number, Numeric, WholeNumber
from app.model.lab import NOISE
from app.model.settings import Changes, Section, Setting, resets_for
from app.running.trials import splits_setting, stop_at_setting
from app.scenes.learners import PERCEPTRON, Rule
from app.scenes.scene import Tab
from app.topics.perceptron import BATCH_RULES
from numerics.learners.examples import Examples, Plane
from numerics.steps import Steps
from numerics.tables.assumed_noise import FEWEST_EXAMPLES, LEAST_NOISE


def _fit_perceptron_rule(examples: Examples) -> Steps[Plane]:
    from numerics.learners.perceptron_rule import perceptron_rule  # Numba loads slowly

    return perceptron_rule(examples)


_PERCEPTRON_RULE = Rule(**vars(PERCEPTRON), fit=lambda _: _fit_perceptron_rule, iterative=True)
RULES = {
    rule.key: rule for rule in (*BATCH_RULES, _PERCEPTRON_RULE) if not rule.needs_independent_inputs
}

AssumedNoise = float | Literal["matched"] | None  # None is auto
Labels = Literal["real", "random"]
ErrorShown = Literal["test", "train", "both"]

_COUNT = WholeNumber(0, MAX_SIMULATED_EXAMPLES, slider=(1, 1000), log=True)


class _NumberOrMatched(Numeric[AssumedNoise]):
    whole = False

    @property
    def accepts(self) -> str:
        return f"{super().accepts} or matched"

    def check(self, value: Any) -> AssumedNoise:
        return "matched" if value == "matched" else super().check(value)

    def parse(self, text: str) -> AssumedNoise:
        return "matched" if text.strip().lower() == "matched" else super().parse(text)

    def format(self, value: Any) -> str:
        return "matched" if value == "matched" else super().format(value)


# fmt: off
class Real(Section, prefix="real"):
    assumed_noise = Setting[AssumedNoise](
        None, _NumberOrMatched(NOISE.low, NOISE.high, blank="auto"), "Assumed noise",
        "The share of wrong labels that the students expect. With matched it is the label noise, "
        f"and for real labels at least {LEAST_NOISE}. With auto it is the same, but for real "
        f"labels it is estimated from the training rows once there are {FEWEST_EXAMPLES}.",
        flag="--assumed-noise")

    examples = Setting[int | None](
        10, _COUNT.or_blank("all"), "Training examples",
        "How many rows, drawn at random, the students in the pictures learn from.", symbol="m",
        flag="--m")
    share_needed = Setting(
        0.5, Number(0, 1), "Share needed",
        "The vote answers positive if at least this share of the students do.")

    teacher = Setting[Labels](
        "real", Choice({"real": "The real labels", "random": "A random teacher's"}), "Labels",
        "The table's own classes, or those of a perceptron drawn afresh for each split.",
        flag="--teacher")
    m = Setting[tuple[int, ...]](
        (), Grid(_COUNT, most=200, empty="auto"), "Values of m",
        "The numbers of training rows. With auto they double, as far as the table allows.",
        flag="--m", reset_by=("table",))
    rules = Setting[tuple[str, ...]](
        ("logistic",), Choices(RULES), "Rules", "Ordinary rules, trained on the same rows.",
        flag="--rules")
    shown = Setting[ErrorShown](
        "test", Choice({"test": "Test error", "train": "Training error", "both": "Both"}), "Show",
        "Test error is on the rows left out, and training error on the labels seen.",
        frames_plot=True)
    trials = splits_setting(40)
    stop_at = stop_at_setting()
# fmt: on


TAB = Tab("real", "Real data", about_table=True)

# Choosing another table resets whatever was chosen for the last one.
TABLE_IMPLIES: Mapping[Setting[Any], Changes] = {TableData.table: resets_for("table")}

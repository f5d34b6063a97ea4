"""The settings of the tab Real data."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from app.data.table_settings import TableData
from app.limits import MAX_SIMULATED_EXAMPLES
from app.model.kinds import Choice, Choices, Grid, WholeNumber
from app.model.lab import NOISE, Lab
from app.model.settings import Changes, Section, Setting, resets_for
from app.running.trials import stop_at_setting, trials_setting
from app.scenes.scene import Tab
from app.topics.perceptron import BATCH_RULES

RULES = {rule.key: rule for rule in BATCH_RULES if not rule.needs_independent_inputs}
LEAST_NOISE_OF_REAL_LABELS = 0.02

Labels = Literal["real", "random"]
ErrorShown = Literal["test", "train", "both"]

_COUNT = WholeNumber(0, MAX_SIMULATED_EXAMPLES, slider=(1, 1000), log=True)


# fmt: off
class Real(Section, prefix="real"):
    assumed_noise = Setting[float | None](
        None, NOISE.or_blank("auto"), "Assumed noise",
        "The share of wrong labels that the students expect. With auto it is the label noise, "
        f"and for real labels at least {LEAST_NOISE_OF_REAL_LABELS}.",
        flag="--assumed-noise")

    examples = Setting[int | None](
        10, _COUNT.or_blank("all"), "Training examples",
        "How many rows, drawn at random, the students in the pictures learn from.", symbol="m")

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
    trials = replace(trials_setting(40), label="Splits", help="Random splits to average.")
    stop_at = stop_at_setting()
# fmt: on


TAB = Tab("real", "Real data", about_table=True)

# Choosing another table resets whatever was chosen for the last one.
TABLE_IMPLIES: Mapping[Setting[Any], Changes] = {TableData.table: resets_for("table")}


def assumed_noise(lab: Lab, *, real_labels: bool = True) -> float:
    """The share of wrong labels that the students expect."""
    given = lab[Real.assumed_noise]
    if given is not None:
        return given
    return max(lab.noise, LEAST_NOISE_OF_REAL_LABELS) if real_labels else lab.noise

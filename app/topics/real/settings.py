"""The settings of the tab Real data."""

from dataclasses import replace

from app.limits import MAX_ROWS, MAX_SIMULATED_EXAMPLES
from app.model.kinds import Choice, Choices, Grid, Number, Numbers, Vector, Vectors, Words
from app.model.lab import NOISE, Lab
from app.model.settings import Changes, Field, Fields, Section, Setting
from app.model.table import Table
from app.running.trials import stop_at_setting, trials_setting
from app.topics.perceptron import rules
from app.topics.topic import Tab

TABLES = {
    "digits": "Handwritten digits",
    "cancer": "Breast tumours",
    "iris": "Iris flowers",
    "own": "Your own table",
}
RULES = {rule.key: rule for rule in rules.TOPIC.rules if not rule.needs_independent_inputs}
LEAST_NOISE_OF_REAL_LABELS = 0.02
MOST_PEN_POINTS = 400

_COUNT = Number(0, MAX_SIMULATED_EXAMPLES, whole=True, slider=(1, 1000), log=True)


# fmt: off
class Real(Section, prefix="real"):
    table = Setting(
        "digits", Choice(TABLES), "Table", "The data to learn from.", flag="--table",
        editor="table")
    own = Field[Table | None](None, users_data=lambda table: table)
    features = Setting[tuple[str, ...]](
        (), Words(), "Features", "The columns that the students see. Blank stands for all.",
        flag="--features", editor="features")
    positive = Setting[tuple[str, ...]](
        (), Words(), "Positive", "The classes labelled +1.", flag="--positive", editor="classes")
    negative = Setting[tuple[str, ...]](
        (), Words(), "Negative", "The classes labelled −1.", flag="--negative", editor="classes")
    assumed_noise = Setting[float | None](
        None, replace(NOISE, blank="auto"), "Assumed noise",
        "The share of wrong labels that the students expect. With auto it is the label noise, "
        f"and for real labels at least {LEAST_NOISE_OF_REAL_LABELS}.",
        flag="--assumed-noise")

    examples = Setting[int | None](
        10, replace(_COUNT, blank="all"), "Training examples",
        "How many rows, drawn at random, the students in the pictures learn from.", symbol="m")
    added = Setting[tuple[int, ...]](
        (), Numbers(Number(0, MAX_ROWS - 1, whole=True), most=200, empty="none"),
        "Added rows", "Rows that a click has added to the training examples, counted from 0.")
    drawn = Setting[tuple[tuple[float, ...], ...]](
        (), Vectors(Vector(65)), "Drawn digits",
        "Each is the place of its class among the table's, and then its 64 pixels.",
        users_data=lambda drawings: drawings)
    strokes = Setting[tuple[tuple[float, ...], ...]](
        (), Vectors(Vector(3), most=MOST_PEN_POINTS), "Strokes on the pad",
        "Each is x and y from 0 to 1, and then 0 to start a stroke or 1 to go on with it.")

    teacher = Setting(
        "real", Choice({"real": "The real labels", "random": "A random teacher's"}), "Labels",
        "The table's own classes, or those of a perceptron drawn afresh for each split.",
        flag="--teacher")
    m = Setting[tuple[int, ...]](
        (), Grid(_COUNT, most=200, empty="auto"), "Values of m",
        "The numbers of training rows. With auto they double, as far as the table allows.",
        flag="--m")
    rules = Setting[tuple[str, ...]](
        ("logistic",), Choices(RULES), "Rules", "Ordinary rules, trained on the same rows.",
        flag="--rules")
    shown = Setting(
        "test", Choice({"test": "Test error", "train": "Training error", "both": "Both"}), "Show",
        "Test error is on the rows left out, and training error on the labels seen.",
        frames_plot=True)
    trials = replace(trials_setting(40), label="Splits", help="Random splits to average.")
    stop_at = stop_at_setting()
# fmt: on


# These decide which rows and columns are used.
SELECTION: Fields = (Real.table, Real.own, Real.features, Real.positive, Real.negative)

# What has a meaning only for one table.
ON_NEW_TABLE: Changes = dict.fromkeys(
    (Real.features, Real.positive, Real.negative, Real.added, Real.m), ()
)

TAB = Tab("real", "Real data", lambda lab: TABLES[lab[Real.table]].lower())


def assumed_noise(lab: Lab, real_labels: bool = True) -> float:
    given = lab[Real.assumed_noise]
    return max(lab.noise, LEAST_NOISE_OF_REAL_LABELS * real_labels) if given is None else given


def with_own_table(
    lab: Lab, table: Table, positive: tuple[str, ...] = (), negative: tuple[str, ...] = ()
) -> Lab:
    chosen = {Real.table: "own", Real.own: table, Real.positive: positive, Real.negative: negative}
    return lab.put(ON_NEW_TABLE).put(chosen)

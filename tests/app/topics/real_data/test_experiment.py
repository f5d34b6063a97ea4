"""Learning on real tables."""

import json
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize

from app.data.built_in_tables import built_in
from app.data.selection import selection_of
from app.data.table_settings import with_own_table
from app.model.lab import DEFAULT
from app.model.refusal import Refusal
from app.model.settings import by_name
from app.model.table import Table
from app.running.experiment import Computed
from app.scenes import runs
from app.scenes.learners import Beliefs
from app.scenes.render import render
from app.topics.real_data.dataset import dataset_of
from app.topics.real_data.experiment import REAL_DATA
from app.topics.real_data.settings import RULES
from app.topics.real_data.training import STUDENTS
from numerics.steps import finish
from numerics.tables.splits import draw_split

IRIS = built_in("iris")
EVEN_AND_ODD = {"positive": list("02468"), "negative": list("13579")}


def lab_of(base=DEFAULT, **settings):
    plain = {name: settings.pop(name) for name in ("noise", "seed") if name in settings}
    lab = base.edit(by_name({f"real.{name}": value for name, value in settings.items()} | plain))
    return runs.started(lab, REAL_DATA)


def own(table, **settings):
    return lab_of(with_own_table(DEFAULT, table), **settings)


def small(values, members):
    values = np.array(values, dtype=float)
    names = tuple(f"f{n}" for n in range(values.shape[1]))
    return Table("small", names, "class", ("a", "b"), values, np.array(members))


def gap(run, name, expected, error):
    return abs(run[name][0] - expected) / np.hypot(run[f"{name}_se"][0], error)


def test_iris_agrees_with_the_reference_and_a_wrong_noise_does_not(data):
    (row,) = json.loads((data / "beyond.json").read_text())["real-data"]
    settings = {"table": "iris", "m": [10], "rules": ["ridge", "logistic"], "trials": 400}
    run = REAL_DATA.final(lab_of(assumed_noise=0.05, **settings))
    for name in (name for name in row if name.startswith(("train_", "test_"))):
        assert gap(run, name, row[name], row["se"]) < 3, name
    control = REAL_DATA.final(lab_of(assumed_noise=0.15, **settings))
    assert gap(control, "test_gibbs", row["test_gibbs"], row["se"]) > 5


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"teacher": "random", "m": [40]}, (0.251, 0.203, 0.184)),
        ({"teacher": "random", "m": [320], "trials": 4, **EVEN_AND_ODD}, (0.079, 0.062, 0.057)),
        ({"teacher": "random", "m": [40], "table": "cancer"}, (0.147, 0.116, 0.106)),
        ({"m": [10]}, (0.214, 0.109, 0.061)),
        ({"m": [40], "table": "cancer"}, (0.088, 0.053, 0.041)),
        ({"m": [320], "assumed_noise": 0.05, "trials": 3, **EVEN_AND_ODD}, (0.121, 0.103, 0.098)),
    ],
)
def test_the_six_reference_rows(settings, expected):
    run = REAL_DATA.final(lab_of(**{"trials": 24, "assumed_noise": "matched", **settings}))
    measured = [run[f"test_{key}"][0] for key in ("gibbs", "n7", "bayes")]
    assert measured == pytest.approx(expected, abs=0.03)
    if "teacher" in settings:
        assert run["test_bayes"] == pytest.approx(run["universal_bayes"], abs=0.015)
    elif settings == {"m": [10]}:
        assert run["test_bayes"] < run["universal_bayes"] - 0.05


def test_shuffled_labels_are_fitted_but_not_predicted():
    rng = np.random.default_rng(0)
    table = small(rng.standard_normal((2000, 30)), rng.permutation(2000) % 2)
    run = REAL_DATA.final(own(table, m=[20], assumed_noise=0, rules=["pinv"], trials=20))
    for key in ("gibbs", "bayes", "pinv"):
        assert run[f"train_{key}"][0] == 0
        assert run[f"test_{key}"][0] == pytest.approx(0.5, abs=0.015)


def test_a_split_uses_each_row_once_and_flips_only_training_labels():
    inputs, labels = np.arange(2000.0)[:, None], np.ones(2000)
    split = draw_split(inputs, labels, 1500, 0.2, np.random.default_rng(0))
    assert sorted([*split.train.inputs[:, 0], *split.test]) == list(range(2000))
    assert np.mean(split.train.labels < 0) == pytest.approx(0.2, abs=0.03)
    assert np.all(split.labels == 1)


def test_ridge_and_logistic_regression_minimise_their_losses():
    data, inputs = finish(dataset_of(selection_of(lab_of(table="cancer"))))
    train = draw_split(inputs, data.labels, 100, 0, np.random.default_rng(0)).train
    signed = train.inputs * train.labels[:, None] / np.sqrt(data.dimension)
    losses = {"ridge": lambda z: (1 - z) ** 2 / 2, "logistic": lambda z: np.logaddexp(0, -z)}
    for key, loss in losses.items():
        ours = finish(RULES[key].fit(Beliefs(0, "sphere", 0.1))(train)).weights
        best = minimize(lambda w, loss=loss: loss(signed @ w).sum() + 0.05 * w @ w, 0 * ours)
        assert ours == pytest.approx(best.x, abs=2e-3)


def test_inputs_are_standardised_and_pixels_share_a_scale():
    _, flowers = finish(dataset_of(selection_of(lab_of(table="iris"))))
    assert flowers.mean(axis=0) == pytest.approx([0, 0, 0, 0, 1])
    assert flowers.var(axis=0) == pytest.approx([1, 1, 1, 1, 0])
    _, digits = finish(dataset_of(selection_of(DEFAULT)))
    assert np.mean(digits**2) == pytest.approx(1) and digits[:, :-1].var(axis=0).min() < 0.01


def test_units_and_order_change_nothing_beyond_sampling_error():
    settings = {"positive": ["virginica"], "negative": ["versicolor"], "m": [10], "trials": 150}
    rows = np.random.default_rng(0).permutation(150)
    values = (IRIS.values * [1e140, -1e-140, 1, 3] + [0, 0, 1e6, 0])[rows, ::-1]
    other = replace(IRIS, values=values, members=IRIS.members[rows], features=IRIS.features[::-1])
    first, second = (REAL_DATA.final(own(table, **settings)) for table in (IRIS, other))
    for name in ("test_gibbs", "test_bayes", "test_logistic"):
        assert gap(first, name, second[name][0], second[f"{name}_se"][0]) < 3


def test_where_no_plane_fits_a_noise_is_offered_and_the_rules_go_on():
    lab = lab_of(table="iris", features=["sepal_width"], assumed_noise=0, m=[30], trials=2)
    lab = lab.edit(by_name({"real.examples": 30}))
    first = next(filter(None, REAL_DATA.compute(REAL_DATA.inputs(lab))))
    assert "No plane fits" in first.alert and np.isfinite(first["test_logistic"][0])
    for view in ("real-data", "real-claim", "real-students", "real-wrong"):
        plot = render(view, lab)
        assert "No plane fits" in plot.notice
        assert "No plane" not in render(view, lab.edit(plot.offer.changes)).notice


@pytest.mark.parametrize(
    ("values", "members", "words"),
    [
        ([[0, 1], [0, 1], [2, 3], [2, 3]] * 3, [0, 0, 1, 1] * 3, "repeat others"),
        ([[0, 1], [0, 1], [2, 3], [4, 1]], [0, 1, 1, 0], "In 1 case, rows with equal features"),
        ([[0, 1], [1, 3], [2, 2], [5, 1]], [0, 1, 1, 1], "has one row"),
        ([[0, 7], [1, 7], [2, 7], [3, 7]], [0, 0, 1, 1], "constant in these classes: “f1”"),
        ([[7, 7]] * 4, [0, 0, 1, 1], "No feature varies"),
        (np.random.default_rng(0).random((4, 60)), [0, 0, 1, 1], ""),
    ],
)
def test_awkward_tables_work_and_are_remarked_on(values, members, words):
    lab = own(small(values, members), trials=3, rules=list(RULES), examples=2)
    assert np.isfinite(REAL_DATA.final(lab)["test_bayes"]).all()
    for view in ("real-data", "real-students", "real-wrong"):
        assert words in render(view, lab).notice


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"positive": ["x"]}, "no class “x”"),
        ({"features": ["petal"]}, "no feature “petal”"),
        ({"positive": ["3"], "negative": ["3.0"]}, "on both sides"),
        ({"positive": list("0123456789")}, "none for the other"),
        ({"m": [357]}, "leaves none to test on"),
        ({"table": "own"}, "No table of your own"),
    ],
)
def test_a_choice_that_cannot_work_is_refused_with_a_cure(settings, words):
    with pytest.raises(Refusal, match=words) as refusal:
        REAL_DATA.check(lab_of(**settings))
    REAL_DATA.check(lab_of(**settings).edit(refusal.value.changes))


def test_the_mean_student_points_to_where_the_digits_differ():
    students = STUDENTS.final(DEFAULT)
    data, inputs = finish(dataset_of(selection_of(DEFAULT)))
    difference = data.labels @ inputs
    alone = np.mean([np.corrcoef(each, difference)[0, 1] for each in students.weights])
    assert alone < 0.35 < 0.7 < np.corrcoef(students.weights.mean(axis=0), difference)[0, 1]


def curve(x, y, width, height, start, end):
    angles = np.radians(np.linspace(start, end, 14))
    return list(zip(x + width * np.cos(angles), y + height * np.sin(angles), strict=True))


DIGITS = {
    "0": curve(0, 0, 0.6, 1, 90, 450),
    "1": [(0, 1), (0, -1)],
    "3": curve(0, 0.5, 0.55, 0.5, 150, -90) + curve(0, -0.5, 0.6, 0.5, 90, -150),
    "8": curve(0, 0.52, 0.45, 0.48, -90, 270) + curve(0, -0.48, 0.55, 0.52, 90, -270),
}


def strokes(digit, size=0.4, x=0.5, y=0.5):
    return [(x + size * a, y + size * b, min(n, 1)) for n, (a, b) in enumerate(DIGITS[digit])]


@pytest.mark.parametrize("pair", ["01", "03", "08", "13", "18", "38"])
def test_clean_strokes_are_read_rightly_at_any_size_and_place(pair):
    computed = Computed()
    for digit in pair:
        for place in [(0.48, 0.5, 0.5), (0.06, 0.5, 0.5), (0.15, 0.12, 0.8)]:
            lab = lab_of(positive=pair[0], negative=pair[1], examples=None)
            lab = lab.edit(by_name({"real.strokes": strokes(digit, *place)}))
            committee, bayes, _ = render("real-network", lab, computed).values
            assert committee.text.endswith(f"say {digit}") and bayes.text.endswith(f"say {digit}")


@pytest.mark.parametrize("yours", [{"real.added": (3,)}, {"real.drawn": ((3.0,) + (4.0,) * 64,)}])
def test_your_examples_are_announced_only_while_their_class_is_chosen(yours):
    def announced(lab):
        marks = render("real-students", lab.put(by_name(yours))).marks
        return any("with yours" in getattr(mark, "text", "") for mark in marks)

    assert announced(DEFAULT)
    assert not announced(lab_of(positive=["1"], negative=["7"]))

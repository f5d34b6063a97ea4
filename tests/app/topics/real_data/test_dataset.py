"""Words, categories and gaps, as inputs."""

from dataclasses import replace

import numpy as np
import pytest

from app.data.built_in_tables import built_in
from app.data.selection import problem_of, selection_of
from app.data.table_settings import TableData, with_own_table
from app.model.lab import DEFAULT
from app.model.settings import by_name
from app.model.table import Table
from app.scenes import runs
from app.scenes.learners import Beliefs
from app.topics.real_data.dataset import dataset_of
from app.topics.real_data.experiment import REAL_DATA
from app.topics.real_data.settings import RULES
from numerics.learners.examples import Examples
from numerics.steps import finish
from tests.app.mixed_table import mixed_table

CROPS = mixed_table()
# From scikit-learn 1.9.1, with its own imputer, one-hot encoder and scaler, on the first 200 rows.
# The inputs were divided by √N, with C = 10 and no intercept.
# fmt: off
PEER_WEIGHTS = [7.14637, -3.74313, 7.31825, -0.5358, -2.18053, -0.85879, 1.14874, -1.72203,
                2.77777, -1.05575, 4.56762, -8.11905, 3.04783, 0.5036, -0.71593]
# fmt: on
PEER_MISTAKES = 31


def lab_of(table, categories=("plot",)):
    return with_own_table(DEFAULT, table, categories=categories)


def encoded(lab):
    return finish(dataset_of(selection_of(lab)))


def with_column(cells, words=()):
    values = np.column_stack([CROPS.values, cells])
    features = *CROPS.features, "extra"
    return replace(CROPS, features=features, values=values, words=(*CROPS.words, words))


def test_logistic_regression_equals_that_of_scikit_learn():
    data, inputs = encoded(lab_of(CROPS))
    train = Examples(inputs[:200], data.labels[:200])
    weights = finish(RULES["logistic"].fit(Beliefs(0, "sphere", 0.1))(train)).weights
    assert weights == pytest.approx(PEER_WEIGHTS, abs=1e-3)
    assert np.sum(np.sign(inputs[200:] @ weights) != data.labels[200:]) == PEER_MISTAKES


def test_a_small_table_is_encoded_as_by_hand():
    values = np.array([[1, 0, np.nan], [np.nan, 0, np.nan], [3, 2, np.nan], [2, np.nan, np.nan]])
    words = (), ("a", "unused", "missing"), ()
    table = Table("t", ("x", "w", "empty"), "c", ("p", "q"), values, np.arange(4) % 2, words)
    data, inputs = encoded(lab_of(table, ()))
    assert data.names == ["x", "w = a", "w = missing", "w = (missing)"]
    assert inputs[:, 0] == pytest.approx(np.array([-1, 0, 1, 0]) * 2**0.5)
    assert inputs[:, 2] == pytest.approx(np.array([-1, -1, 3, -1]) / 10**0.5)
    assert data.remarks == [
        "Left out, as constant in these classes: “empty”.",
        "Filled 1 gap with the column's mean: “x”.",
        "Filled 1 gap with the word “missing”: “w”.",
    ]


def test_no_label_is_used_in_the_encoding():
    shuffled = replace(CROPS, members=np.random.default_rng(0).permutation(CROPS.members))
    assert np.array_equal(encoded(lab_of(CROPS))[1], encoded(lab_of(shuffled))[1])


def test_the_names_of_words_and_the_order_change_nothing_beyond_sampling_error():
    rows = np.random.default_rng(0).permutation(400)
    values = CROPS.values * [1, -1, 1, 1, -7] + [0, 3, 0, 0, 0]
    words = (), ("n", "y"), (), ("A", "B", "C", "D"), ()
    features = CROPS.features[::-1]
    other = Table("t", features, "c", CROPS.classes, values[rows, ::-1], CROPS.members[rows], words)
    first, second = (encoded(lab_of(table))[1] for table in (CROPS, other))
    assert np.allclose(first[rows] @ first[rows].T, second @ second.T)

    def run(lab):
        settings = {"real.m": [60], "real.trials": 24, "real.assumed_noise": 0.2}
        return REAL_DATA.final(runs.started(lab.edit(by_name(settings)), REAL_DATA))

    def distance(one, two, name):
        return abs(one[name] - two[name]) / np.hypot(one[f"{name}_se"], two[f"{name}_se"])

    plain, renamed, unmarked = map(run, (lab_of(CROPS), lab_of(other), lab_of(CROPS, ())))
    for name in ("test_bayes", "test_logistic"):
        assert distance(plain, renamed, name) < 3 < distance(plain, unmarked, name)


@pytest.mark.parametrize(
    ("cells", "words", "gives_away"),
    [
        (CROPS.members, ("alive", "dead"), True),
        (np.where(CROPS.members, np.nan, 0), ("boat",), True),
        (CROPS.members * -500 + np.arange(400), (), True),
        (np.append(1 - CROPS.members[0], CROPS.members[1:]), ("alive", "dead"), False),
        (np.arange(400), tuple(f"name {n}" for n in range(400)), False),
    ],
)
def test_a_feature_that_gives_the_label_away_is_named(cells, words, gives_away):
    data, _ = encoded(lab_of(with_column(cells, words)))
    assert ("“extra” alone gives the label away" in " ".join(data.remarks)) == gives_away


def test_999_inputs_are_accepted_and_more_are_refused_with_the_widest_named():
    def lab_with(count):
        values = np.column_stack([np.arange(1200) % count, np.arange(1200) % 7, np.arange(1200.0)])
        table = Table("t", ("zip", "day", "x"), "c", ("p", "q"), values, np.arange(1200) % 2)
        return lab_of(table, ("zip", "DAY"))

    assert encoded(lab_with(991))[0].dimension == 1000
    problem = problem_of(lab_with(992))
    assert "1,000 inputs" in str(problem) and "“zip” (992)" in str(problem)
    assert selection_of(lab_with(992).put(problem.changes)).features == (1, 2)


def test_the_penguins_have_the_words_and_gaps_that_their_makers_describe():
    table = built_in("penguins")
    assert table.class_sizes.tolist() == [152, 68, 124]
    assert table.gaps.tolist() == [0, 2, 2, 2, 2, 11, 0]
    lab = DEFAULT.put(TableData.table.to("penguins"), TableData.categories.to(("year",)))
    data, _ = encoded(lab)
    assert len(data.rows) == 220
    assert {"island = Dream", "sex = missing", "year = 2008", "body_mass_g"} <= set(data.names)

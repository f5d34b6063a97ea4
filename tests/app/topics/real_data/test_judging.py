"""The baseline, the estimated noise and the perceptron rule on tables."""

from dataclasses import replace

import numpy as np
import pytest

from app import cli
from app.lessons.files.version_2 import upgraded
from app.model.streams import stream
from app.scenes.render import render
from app.topics.real_data.experiment import REAL_DATA
from app.topics.real_data.training import STUDENTS
from numerics.learners.examples import Examples
from numerics.learners.perceptron_rule import perceptron_rule
from numerics.learners.rosenblatt import rosenblatt
from numerics.steps import finish
from numerics.tables.assumed_noise import estimated_noise
from tests.app.topics.real_data.test_experiment import lab_of, own, small


def table_with_a_rule(*, threshold=0.0):
    """The first feature decides the class, but for some noise."""
    rng = np.random.default_rng(0)
    values = rng.standard_normal((200, 3))
    return small(values, 1 * (values[:, 0] + 0.4 * rng.standard_normal(200) > threshold))


def flipped(table, rows):
    members = table.members.copy()
    members[rows] = 1 - members[rows]
    return replace(table, members=members)


def with_sides(table, **settings):
    return own(table, positive=["a"], negative=["b"], **settings)


@pytest.mark.parametrize("threshold", [0, 0.7])
def test_no_learner_beats_the_baseline_on_shuffled_labels_but_one_does_on_true_ones(threshold):
    table = table_with_a_rule(threshold=threshold)
    shuffled = replace(table, members=np.random.default_rng(1).permutation(table.members))
    settings = {"m": [10, 60], "trials": 5, "rules": ["logistic", "perceptron"]}
    plot = render("real-data", own(shuffled, **settings))
    smaller = np.bincount(table.members).min() / 200
    assert plot.columns["baseline"].tolist() == [smaller, smaller]
    assert plot.caption.startswith("No learner beats the baseline")
    assert plot.notice.startswith(plot.caption)  # as the perceptron rule does not converge
    assert f"“a” has an error of {smaller:.1%}" in plot.caption or not threshold
    assert "baseline" not in render("real-data", own(table, **settings)).caption


def test_the_command_line_says_that_nothing_is_learnt_of_a_rare_class(data, capsys):
    table = str(data / "tables" / "rare-class.csv")
    line = ["run", "real-data", "--table", table, "--m", "10,80", "--trials", "3"]
    assert cli.main(line) == 0
    out, err = capsys.readouterr()
    header, first, _ = (row.split(",") for row in out.splitlines())
    assert float(first[header.index("baseline")]) == 0.05
    assert "No learner beats the baseline" in err


@pytest.mark.parametrize(("name", "label"), [("text-feature", "sprouted"), ("all-text", "sailed")])
def test_words_are_learnt(data, capsys, name, label):
    table = str(data / "tables" / f"{name}.csv")
    assert cli.main(["run", "real-data", "--table", table, "--label", label, "--trials", "8"]) == 0
    out, err = capsys.readouterr()
    header, *_, last = (row.split(",") for row in out.splitlines())
    assert float(last[header.index("test_bayes")]) < 0.05
    assert "No learner beats" not in err


def test_a_split_learns_nothing_from_its_test_labels_but_does_from_its_training_labels():
    def learnt(table):
        rules = ["logistic", "perceptron"]
        run = REAL_DATA.final(with_sides(table, m=[60], trials=1, seed=1, rules=rules))
        keys = "gibbs", "bayes", *rules
        train, test = ([run[f"{part}_{key}"][0] for key in keys] for part in ("train", "test"))
        return run.assumed_noise[0], train, np.array(test)

    table = table_with_a_rule()
    train_rows, test_rows = np.split(stream(1, "real-data", 0, 60).permutation(200), [60])
    noise, train, test = learnt(table)
    assert learnt(flipped(table, test_rows[::2]))[:2] == (noise, train)
    assert learnt(flipped(table, test_rows))[2] == pytest.approx(1 - test)
    assert learnt(flipped(table, train_rows[::4]))[0] > noise + 0.1


def test_the_students_learn_nothing_from_their_test_labels_but_do_from_their_training_labels():
    table = table_with_a_rule()
    before = STUDENTS.final(with_sides(table, examples=60))
    after = STUDENTS.final(with_sides(flipped(table, before.test[::2]), examples=60))
    assert after.assumed_noise == before.assumed_noise
    assert np.array_equal(after.weights, before.weights)
    train_rows = np.delete(np.arange(200), before.test)
    control = STUDENTS.final(with_sides(flipped(table, train_rows[::4]), examples=60))
    assert control.assumed_noise > before.assumed_noise + 0.1


@pytest.mark.parametrize(("noise", "expected"), [(0, 0.02), (0.1, 0.1), (0.25, 0.25), (0.5, 0.4)])
def test_the_estimate_finds_a_planted_noise_within_its_limits(noise, expected):
    rng = np.random.default_rng(0)
    inputs = rng.standard_normal((3000, 2))
    labels = np.sign(inputs[:, 0]) * np.where(rng.random(3000) < noise, -1, 1)
    assert finish(estimated_noise(Examples(inputs, labels))) == pytest.approx(expected, abs=0.025)


def test_only_auto_is_estimated_and_only_from_30_rows_with_real_labels():
    def assumed(**settings):
        lab = lab_of(table="iris", m=[29, 30], noise=0.2, trials=1, **settings)
        return REAL_DATA.final(lab).assumed_noise.tolist()

    few, enough = assumed()
    assert few == 0.2 != enough
    assert assumed(assumed_noise="matched") == assumed(teacher="random") == [0.2, 0.2]
    assert assumed(assumed_noise=0.1) == [0.1, 0.1]


def test_an_old_lesson_keeps_the_old_meaning_of_auto_and_its_numbers():
    step = {
        "set": {"real": {"assumed_noise": "auto"}},
        "vary": {"real.assumed_noise": ["Auto", 0.1]},
        "numbers": {"x": "test_bayes of real-data with real.assumed_noise=auto"},
    }
    (new,) = upgraded({"step": [step]})["step"]
    assert new["set"]["real.assumed_noise"] == "matched"
    assert new["vary"]["real.assumed_noise"] == ["matched", 0.1]
    assert new["numbers"]["x"].endswith("=matched")


@pytest.mark.parametrize("noise", [0, 0.2])
def test_the_perceptron_rule_ends_where_the_walk_with_three_weights_does(noise):
    rng = np.random.default_rng(0)
    inputs = rng.standard_normal((30, 3))
    examples = Examples(inputs, np.sign(inputs[:, 0]) * np.where(rng.random(30) < noise, -1, 1))
    plane = finish(perceptron_rule(examples))
    walk = finish(rosenblatt(examples, 1000))
    assert plane.weights == pytest.approx(walk.weights[-1])
    assert plane.converged == walk.settled == (noise == 0)

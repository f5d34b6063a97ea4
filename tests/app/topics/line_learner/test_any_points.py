"""The line's commands on tables whose classes lie any way round, in any units."""

import csv
import io
import json
import re

import numpy as np
import pytest

from app import cli
from app.data import table_points, tables
from app.topics.line_learner.units import in_words

AWKWARD = "left-right", "ones-below", "east-below", "units", "stacked", "skewed", "long-ticks"


@pytest.fixture
def run(capsys):
    def columns(line, *more):
        assert cli.main(["run", *line.split(), *map(str, more)]) == 0
        out, columns.notices = capsys.readouterr()
        names, *rows = csv.reader(io.StringIO(out))
        values = np.array([[float(cell or "nan") for cell in row] for row in rows])
        return dict(zip(names, values.reshape(-1, len(names)).T, strict=True))

    return columns


def raw(path):
    return tables.extract(tables.read_sheet(path))


def errors_of(lines, sample):
    fields = np.outer(lines["weight_x"], sample.x) + np.outer(lines["weight_y"], sample.y)
    return np.sum((fields > lines["threshold"][:, None]) != (sample.labels > 0), axis=1)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_printed_line_makes_the_printed_errors_on_the_raw_table(run, data, name):
    path = data / "awkward" / f"{name}.csv"
    best = run("line-best --points", path)
    assert errors_of(best, raw(path)) == best["errors_any"]
    for rule in ("perceptron", "pocket", "logistic", "margin"):
        lines = run(f"line-rule --rule {rule} --points", path)
        assert np.array_equal(errors_of(lines, raw(path)), lines["errors"])
        assert np.all(lines["errors"] >= best["errors_any"])


@pytest.mark.parametrize("name", AWKWARD)
def test_a_line_in_words_classes_the_raw_table_as_the_line_does(data, name):
    sample = raw(data / "awkward" / f"{name}.csv")
    points, values = (
        table_points.imported(sample, 1),
        {sample.x_name: sample.x, sample.y_name: sample.y},
    )
    for w in [*np.random.default_rng(0).normal(size=(50, 3)), np.array([1, 0, 0.03])]:
        formula = in_words(points, w).partition(" where ")[2].replace("−", "-").replace("·", "*")
        expected = w[0] * (2 * points.x - 1) + w[1] * (2 * points.y - 1) + w[2] > 0
        assert np.array_equal(eval(formula, dict(values)), expected), formula


@pytest.mark.parametrize("name", ["left-right", "ones-below", "east-below"])
def test_any_line_separates_what_the_papers_prior_cannot(run, data, name):
    path = data / "awkward" / f"{name}.csv"
    assert run("line-best --points", path)["errors_any"] == 0
    run("line-curves --prior uniform --points", path)
    assert "--prior any" in run.notices
    lines = run("line-posterior --beta 50 --points", path)
    assert not errors_of(lines, raw(path)).any() and "--prior" not in run.notices


def test_the_command_line_has_the_windows_prior(run, data):
    line, path = "line-holdout --m 15 --points", data / "below.csv"
    assert run(line, path)["test_bayes"] == pytest.approx(0.06, abs=0.02)
    assert run(line, path, "--prior", "uniform")["test_bayes"] > 0.6


def test_lines_come_in_the_tables_units(run, data):
    line = run("line-best --points", data / "awkward" / "units.csv")
    assert np.ravel([-line["weight_x"], line["threshold"]] / line["weight_y"]) == pytest.approx(
        [1, -95], rel=1e-4
    )
    line = run("line-best --points", data / "awkward" / "left-right.csv")
    assert line["threshold"] / line["weight_x"] == pytest.approx(5, rel=1e-4)


def test_a_rule_that_cannot_end_says_why(run, data):
    pocket = run("line-rule --rule pocket --points", data / "noisy.csv")
    assert "never settles" in run.notices and np.all(np.diff(pocket["errors"]) < 0)
    assert not len(run("line-rule --rule margin --points", data / "noisy.csv")["step"])
    assert "no margin" in run.notices
    run("line-rule --passes 1 --points", data / "baseline.csv")
    assert "with more passes" in run.notices


def test_holding_out_matches_the_reference(run, data):
    rows = json.loads((data / "beyond.json").read_text())["line-holdout"]

    def largest_gap(beta):
        line = f"line-holdout --prior any --m 5,20 --beta {beta} --trials 500 --points"
        found = run(line, data / "noisy.csv")
        return max(
            abs(found[name][index] - row[name]) / np.hypot(found[f"{name}_se"][index], row["se"])
            for index, row in enumerate(rows)
            for name in filter(re.compile("train_|test_").match, row)
        )

    assert largest_gap(1) < 3 < largest_gap(0.8)


def test_asking_beats_random_order_until_the_pool_is_used_up(run):
    found = run("line-holdout --prior any --order query --m 8,20 --trials 60")
    gain = found["random_test_bayes"] - found["test_bayes"]
    assert gain[0] > 4 * found["test_bayes_se"][0] and abs(gain[1]) < 0.01


def test_any_line_starts_at_a_half_and_takes_no_slope(run, capsys):
    assert run("line-curves --prior any --m 0")["p_beta3"] == pytest.approx(0.5)
    assert cli.main(["run", "line-curves", "--prior", "any", "--slope", "0"]) == 2
    assert "--slope cannot be used" in capsys.readouterr().err

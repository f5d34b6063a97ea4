"""A simulated result is in range, and is either right or marked."""

import csv
import io

import numpy as np
import pytest

from app import cli
from app.running.trials import forget_checkpoints
from numerics.perceptron import mixing


@pytest.fixture
def run(capsys):
    def columns(line):
        forget_checkpoints()
        assert cli.main(["run", *line.split()]) == 0
        out, err = capsys.readouterr()
        names, *rows = csv.reader(io.StringIO(out))
        values = np.array([[float(cell or "nan") for cell in row] for row in rows])
        return dict(zip(names, values.T, strict=True)), err

    yield columns
    forget_checkpoints()


@pytest.mark.parametrize("tempered", [True, False])
def test_an_overconfident_learner_is_right_or_marked(run, monkeypatch, tempered):
    if not tempered:
        monkeypatch.setattr(mixing, "MAX_TEMPERED_DIMENSION", 0)
    found, _ = run(
        "simulate --dimension 2 --alpha 50 --noise 0.05 --assumed-noise 1e-12 --trials 100"
    )
    assert found["mixed"] == tempered
    # The exact mean over the arcs of many tasks is 0.0083.
    assert (abs(found["delta_gibbs"] - 0.0083) < 0.003) == tempered


@pytest.mark.parametrize("experiment", ["simulate --alpha 1", "overlaps", "y-histogram"])
@pytest.mark.parametrize("fails", [False, True])
def test_every_simulation_reports_its_failures(run, monkeypatch, experiment, fails):
    if fails:
        monkeypatch.setattr(mixing, "MIN_EFFECTIVE_DRAWS", np.inf)
    found, notices = run(f"{experiment} --dimension 10 --trials 3")
    assert set(found["failed_share"]) == {fails}
    assert set(found["mixed"]) == {not fails}
    assert ("did not mix in 100% of the trials" in notices) == fails


@pytest.mark.parametrize("dimension", [1, 2])
def test_tied_votes_give_no_error_outside_the_unit_interval(run, dimension):
    for seed in range(1, 16):
        found, _ = run(
            f"simulate --alpha 0,1 --dimension {dimension} --weights cube --trials 2 "
            f"--committee 3,10001 --seed {seed}"
        )
        for name, values in found.items():
            if name.startswith("delta"):
                top = 0.5 if name.endswith("_se") else 1
                assert np.all((values >= 0) & (values <= top)), (name, seed)

"""The command line, whose flags and columns are a promise to users."""

import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest

from app import RESOURCES, cli
from app.files import labfile
from app.model.lab import DEFAULT, Shared
from app.model.settings import by_name
from app.running.trials import forget_checkpoints
from app.scenes import runs
from app.scenes.figures import figures
from app.scenes.registry import COMMANDS
from app.topics.perceptron.simulate import SIMULATE


@pytest.fixture
def command(capsys):
    def call(line, *more):
        forget_checkpoints()
        status = cli.main([*line.split(), *map(str, more)])
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def run(command):
    def columns(line, *more):
        status, out, err = command(f"run {line}", *more)
        assert status == 0, err
        names, *rows = csv.reader(io.StringIO(out))
        values = np.array([[float(cell or "nan") for cell in row] for row in rows])
        assert "nan" not in out and "inf" not in out
        return dict(zip(names, values.reshape(-1, len(names)).T, strict=True))

    return columns


def with_errors(names, theory=False):
    return " ".join(f"{n} {n}_se" + f" {n}_theory" * theory for n in names.split())


COLUMNS = {
    "families --degree 1,2 --runs 2 --count 6": (
        "degree weights ln_z ln_z_se train_bayes train_gibbs share share_se trusted runs seed"
    ),
    "hidden-layer --steps 5": "step loss train test units weights units_if_fits",
    "curved-students --count 6": "weights mistakes weights_if_fits",
    "logistic-fit --m 10": "train_mistakes test_mistakes",
    "downhill": "step w1 w2 loss slope slope_w1 slope_w2 mistakes delta overshoots settled outcome "
    "bottom_w1 bottom_w2 critical_rate relative_rate",
    "two-weights --noise 0.1": "m delta_gibbs delta_bayes delta_perceptron mistakes",
    "learning-curves --committee 3": "alpha q delta_gibbs delta_n3 delta_bayes "
    "epsilon_gibbs epsilon_n3 epsilon_bayes r stability",
    "wrong-noise --alpha 3 --noise 0.2": "assumed_noise q r delta_gibbs delta_bayes "
    "extra_bayes_percent stability",
    "committee --committee 3,21": "delta_gibbs delta_n3 delta_n21 delta_bayes",
    "high-noise --scaled-alpha 0:9:4": "scaled_alpha q delta_gibbs delta_bayes asymptote",
    "coefficient --noise 0,0.5": "noise c c_scaled",
    "free-entropy --alpha 1 --noise 0.1 --weights cube --q 0,0.5,1": "q free_entropy",
    "cube-transition --noise 0.5": "noise jump end",
    "message-passing --dimension 20 --alpha 1,2 --trials 2": (
        "alpha m delta_amp delta_amp_se unsettled delta_unsettled found_share trials seed"
    ),
    "y-density --q 0.1,1 --y 0:1:5": "y density_q0.1 density_q1 cdf_q0.1 cdf_q1",
    "y-histogram --examples 3 --bins 5 --dimension 6 --trials 2": "y_low y_high density "
    "density_se theory failed_share mixed trials seed",
    "simulate --alpha 1 --dimension 9 --trials 2 --committee 3 --rivals hebb,margin": "alpha m "
    + with_errors("delta_gibbs delta_n3 delta_bayes delta_hebb", theory=True)
    + f" {with_errors('delta_margin q r', theory=True)}"
    + " stability failed_share mixed trials seed",
    "overlaps --alpha 1 --bins 4 --dimension 9 --trials 2": "overlap_low overlap_high "
    "density_students density_teacher failed_share mixed trials seed",
    "rules --alpha 0,1 --dimension 40 --weights cube --trials 2 --rules ridge,amp": "alpha m "
    + with_errors("delta_ridge train_ridge delta_amp train_amp", theory=True)
    + " unconverged_amp trials seed",
    "online --alpha 1,3 --rules hebb,queries --rate 0.5 --dimension 9 --trials 2": "alpha m "
    "delta_hebb delta_hebb_se delta_hebb_theory delta_hebb_median "
    "delta_queries delta_queries_se delta_queries_theory delta_queries_median trials seed",
    "capacity --alpha 0,2 --dimension 9 --noise 0.1 --weights cube --trials 2": "alpha m separable "
    "separable_se cover capacity separable_random separable_random_se undecided_share trials seed",
    "real-data --table iris --m 4 --committee 3 --rules logistic --trials 2": "m "
    + with_errors("train_gibbs test_gibbs train_n3 test_n3 train_bayes test_bayes")
    + f" {with_errors('train_logistic test_logistic')} universal_n3 universal_bayes"
    + " unconverged_logistic baseline failed_share mixed trials seed",
    "real-weights --table iris --m 20": "feature weight fill standardised standardised_sd",
    "real-counts --table iris --m 20": "share_needed true_positives false_negatives "
    "false_positives true_negatives error_positive error_negative error baseline",
    "line-added --count 5": "added vote error",
    "line-points --layout narrow --count 6 --true-line -0.5,0.7": "x y label",
    "line-curves --beta 0.8,3 --slope -1,1 --intercept beta:2,2": "m p_beta0.8 p_beta3",
    "line-noise --noise 0,0.1 --beta 1 --m 0,5": "m p_noise0 p_noise0.1",
    "line-histogram --beta 1 --prior peaked": "errors g mass",
    "line-trained --m 2 --trials 2": "m p "
    + with_errors("p_trained accuracy_gibbs accuracy_bayes fresh_gibbs fresh_bayes")
    + " trials seed",
    "line-curves --degree 2 --beta 1,3 --m 0,5": "m " + with_errors("p_beta1 p_beta3"),
    "line-trained --degree 2 --m 2 --trials 2": "m "
    + with_errors("p p_trained accuracy_gibbs accuracy_bayes fresh_gibbs fresh_bayes")
    + " trials seed",
    "line-needed --wanted 0.8": "degree examples examples_se p_highest trusted",
    "family-holdout --degree 1,3 --m 10 --beta 1 --penalty 0.1 --trials 2": "degree "
    + with_errors("train_logistic test_logistic train_gibbs test_gibbs train_bayes test_bayes")
    + " trials seed",
    "line-posterior --seen 3": "slope intercept weight_x weight_y threshold",
    "line-run --count 5": "m vote right score ln_y ln_z",
    "line-best": "errors_prior errors_any errors_swapped weight_x weight_y threshold",
    "own-line --through 0,0.2,1,0.9": "mistakes weight_x weight_y threshold",
    "line-rule --rule pocket --passes 3": "step errors weight_x weight_y threshold",
    "line-holdout --m 0,40 --trials 2": "m "
    + with_errors("train_gibbs test_gibbs train_bayes test_bayes")
    + " trials seed",
}


def test_every_experiment_has_its_columns_pinned():
    assert {line.split()[0] for line in COLUMNS} == COMMANDS.keys()


@pytest.mark.parametrize("line", COLUMNS, ids=lambda line: line.split()[0])
def test_columns_and_picture(command, line, tmp_path):
    status, out, err = command(f"run {line}")
    assert status == 0, err
    assert out.splitlines()[0].split(",") == COLUMNS[line].split()
    assert "nan" not in out and "inf" not in out
    assert command(f"run {line} -o", tmp_path / "plot.svg")[0] == 0
    assert len(list(ElementTree.parse(tmp_path / "plot.svg").iter())) > 50


def test_curves_match_the_reference(run, reference, data):
    for row in reference["learning-curves"]:
        options = "--alpha {alpha} --noise {noise} --weights {weights}".format(**row)
        found = run(f"learning-curves --committee 3,7,21 {options}")
        for name in row.keys() - {"noise", "weights"}:
            assert found[name] == pytest.approx(row[name], abs=1e-10)
    for row in reference["line-curves"]:
        folder = RESOURCES / "data" if row["file"] == "iris.csv" else data
        options = f"--beta {row['beta']} --m {','.join(map(str, row['m']))} {row['options']}"
        found = run(f"line-curves --prior uniform {options} --points", folder / row["file"])
        assert found[f"p_beta{row['beta']}"] == pytest.approx(row["p"], abs=1e-10)


def test_training_matches_the_reference_and_a_wrong_beta_does_not(run, reference, data):
    def agrees(beta, row):
        line = f"line-trained --prior uniform --beta {beta} --m {row['m']} --trials 300 --points"
        found = run(line, data / row["file"])
        names = ("p_trained", "accuracy_gibbs", "accuracy_bayes")
        return all(abs(found[n] - row[n]) < 3 * found[f"{n}_se"] + 0.002 for n in names)

    assert all(agrees(3, row) for row in reference["line-trained"])
    assert not agrees(1, reference["line-trained"][1])


def test_simulation_gives_the_exact_errors_at_two_weights(run):
    found = run("simulate --dimension 2 --alpha 0.5,2 --trials 500")
    for name, exact in (("gibbs", 2 / 3 / (found["m"] + 1)), ("bayes", 1 / 2 / (found["m"] + 1))):
        miss, error = found[f"delta_{name}"] - exact, found[f"delta_{name}_se"]
        assert np.all(abs(miss) < 3 * error)
    assert np.any(abs(found["delta_gibbs"] - exact) > 3 * found["delta_gibbs_se"])


@pytest.mark.parametrize("line", ["simulate --alpha 1,2", "overlaps", "y-histogram"])
def test_the_seed_and_not_the_threads_decides_the_result(command, line):
    line = f"run {line} --dimension 12 --noise 0.1 --trials 9"
    outputs = [command(line, "--threads", threads)[1] for threads in (1, 2, 5)]
    assert outputs[0] == outputs[1] == outputs[2] != command(line, "--seed", 2)[1]


def test_a_run_that_goes_on_equals_one_made_at_once():
    def lab(trials):
        small = DEFAULT.edit(by_name({"simulation.dimension": 8, "simulation.alpha": [1, 2]}))
        return runs.stopped_at(small, SIMULATE, trials)

    forget_checkpoints()
    at_once = SIMULATE.final(lab(7))
    forget_checkpoints()
    SIMULATE.final(lab(3))
    reports = []
    resumed = SIMULATE.final(lab(7), reports.append)
    assert reports[0].done > 3
    assert all(np.array_equal(resumed[name], at_once[name]) for name in at_once.columns)


def test_a_stuck_sampler_is_marked(command):
    line = "run simulate --dimension 40 --alpha 6 --noise 0.3 --assumed-noise 0.0001 --trials 2"
    _, out, err = command(line)
    assert next(csv.DictReader(io.StringIO(out)))["mixed"] == "0"
    assert "did not mix" in err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("learning-curves --noise 0.7", "--noise accepts a number from 0 to 0.5"),
        ("learning-curves --committee 4", "--committee accepts"),
        ("learning-curves --alpha 2e6", "--alpha accepts"),
        ("learning-curves -o plot.jpg", "must end in"),
        ("learning-curves -o nowhere/plot.png", "does not exist"),
        ("learning-curves --set colour=red", "no setting named"),
        ("line-curves --points missing.csv", "missing.csv does not exist"),
        ("line-histogram --beta 1,3", "--beta accepts just one value"),
        ("line-curves --beta 1,1.0000001", "six digits"),
        (f"committee -o {'a' * 300}.csv", "Cannot write"),
        ("line-curves --m 2000000", "--m accepts"),
        ("line-curves --count 5001", "--count accepts"),
        ("line-curves --prior flat", "--prior accepts one of any, uniform"),
        ("line-curves --columns a,b,c", "--points"),
        ("line-curves --points a.csv --encoding elvish", "--encoding accepts"),
        ("line-trained --count 0", "at least one point"),
        ("simulate --dimension 1001", "--dimension accepts"),
        ("simulate --dimension 27 --weights cube", "--dimension: Cube weights"),
        ("simulate --alpha 51", "at most 5,000"),
        ("simulate --noise 0.1 --assumed-noise 0", "--assumed-noise: There is no posterior"),
        ("rules --dimension 2000 --alpha 11", "--dimension"),
        ("simulate --threads 0", "--threads accepts"),
    ],
)
def test_bad_input_exits_with_2_and_names_its_cause(command, line, words):
    status, out, err = command(f"run {line}")
    assert (status, out) == (2, "")
    assert words in err


def test_the_output_never_replaces_the_table(command, tmp_path):
    (path := tmp_path / "mine.csv").write_text("0.1,0.2,1")
    assert command("run line-curves --points", path, "-o", path)[0] == 2
    assert path.read_text() == "0.1,0.2,1"


def test_an_old_encoding_is_asked_for_and_then_used(command, tmp_path):
    (path := tmp_path / "mine.csv").write_text("1,2,男\n2,1,女", encoding="shift_jis")
    status, _, err = command("run line-points --points", path)
    assert status == 2 and "--encoding" in err
    assert "“男” is positive" in command("run line-points --encoding Shift-JIS --points", path)[2]


def test_plotting_a_simulated_view_runs_it(command):
    assert "accuracy_bayes" in command("plot line-accuracy --set trained.trials=2")[1]


def test_flags_override_a_saved_lab_which_overrides_the_defaults(run, tmp_path):
    lab = DEFAULT.edit(
        by_name({"curves.alpha": [3], "simulation.dimension": 5}), Shared.noise.to(0.25)
    )
    labfile.save(runs.stopped_at(lab, SIMULATE, 3), path := tmp_path / "lab.plab")
    for flags, same in (("", "--noise 0.25"), ("--noise 0.1", "--noise 0.1")):
        assert (
            run(f"learning-curves {flags} --lab", path)["q"]
            == run(f"learning-curves --alpha 3 {same}")["q"]
        )
    assert set(run("simulate --lab", path)["trials"]) == {3}
    assert set(run("simulate --trials 4 --lab", path)["trials"]) == {4}


@pytest.mark.parametrize("kind", ["csv", "svg"])
def test_a_figure_is_written_with_its_numbers(command, tmp_path, monkeypatch, kind):
    """tests/release/test_version_1.py writes all 18."""
    names = [f"perceptron-{n}" for n in range(1, 8)] + [f"line-{n}" for n in range(1, 12)]
    assert list(figures()) == names
    monkeypatch.setattr("app.cli.commands.figures", lambda: {"line-1": figures()["line-1"]})
    assert command(f"figures --format {kind}", tmp_path / "new")[0] == 0
    written = {path.name for path in (tmp_path / "new").iterdir()}
    assert written == {f"line-1.{kind}", "line-1.csv"}


def test_alpha_sets_the_overlap_of_a_density_unless_q_is_given(run):
    q = run("learning-curves --alpha 3")["q"][0]
    assert f"density_q{q:g}" in run("y-density --alpha 3")
    assert "density_q0.5" in run("y-density --alpha 3 --q 0.5")
    assert "density_q0.3" in run("y-density --alpha 3 --set density.follow_alpha=false")


def test_a_layout_with_no_true_line_says_that_it_ignores_one(command):
    status, out, err = command("run line-points --layout ring --true-line 0,0.5")
    assert status == 0 and out and "no true line" in err

"""Which column each mark of the perceptron's views must be."""

import numpy as np
import pytest

from app.plotting.marks import Area, Curve, Dots, Region
from tests.app.topics.shown import Case, Shown, shade_at

VOTERS = "gibbs", "n3", "n7", "bayes"
RULES = "pinv", "ridge", "logistic"
ONLINE_RULES = "hebb", "perceptron", "adatron", "best", "queries"


def alpha_used(shown, dimension="simulation.dimension"):
    """A trial has a whole number of examples, so its α can differ from the one asked for."""
    return shown["m"] / shown.lab.get(dimension)


def errors_in_one_run(shown):
    for learner in ("perceptron", "gibbs", "bayes"):
        shown.has(Curve, learner, shown["m"], shown[f"delta_{learner}"])


def downhill(shown):
    taken = shown["step"] <= shown.lab.get("downhill.step")
    w1, w2 = shown["w1"][taken], shown["w2"][taken]
    shown.has(Curve, "path", w1, w2)
    shown.has(Dots, "path", w1, w2)
    shown.has(Dots, "student", w1[-1:], w2[-1:])
    shown.has(Dots, "bottom", shown["bottom_w1"][:1], shown["bottom_w2"][:1])
    # The shade pales along the path, as the loss falls.
    (shade,) = shown.shades("ink")
    assert np.all(np.diff(shade_at(shade, w1, w2)) < 0)


def learning_curves(shown):
    measure = shown.lab.get("axes.measure")
    for voter in VOTERS:
        shown.has(Curve, voter, shown["alpha"], shown[f"{measure}_{voter}"])
    if measure == "epsilon":
        assert set(shown.mark(Curve, "floor").y) == {shown.lab.noise}


def compared_learning_curves(shown):
    learning_curves(shown)
    shown.has(Curve, "annealed", shown["alpha"], shown["delta_annealed"])
    for voter in ("gibbs", "bayes"):
        shown.has(Curve, f"{voter}-noise1", shown["alpha"], shown[f"delta_{voter}_noise0.3"])


def simulated_learning_curves(shown):
    for learner in (*VOTERS, *shown.lab.get("simulation.rivals")):
        shown.has_means(learner, alpha_used(shown), f"delta_{learner}")
        shown.passes_through(learner, alpha_used(shown), shown[f"delta_{learner}_theory"])


def simulated_prediction_errors(shown):
    """The table has δ, and the plot shows ε = λ + (1 − 2λ)δ, with λ = 0.1."""
    for voter in VOTERS:
        mean = 0.1 + 0.8 * shown[f"delta_{voter}"]
        shown.has(Dots, voter, alpha_used(shown), mean, 0.8 * shown[f"delta_{voter}_se"])
        shown.passes_through(voter, alpha_used(shown), 0.1 + 0.8 * shown[f"delta_{voter}_theory"])
    shown.beside_the_table("floor")


def committee(shown):
    for voter in VOTERS:
        shown.has(Curve, voter, shown["delta_gibbs"], shown[f"delta_{voter}"])


def simulated_committee(shown):
    for voter in VOTERS:
        shown.has_means(voter, shown["delta_gibbs"], f"delta_{voter}")
        shown.passes_through(voter, shown["delta_gibbs_theory"], shown[f"delta_{voter}_theory"])


def _parts_on_show(shown):
    """For the test or the training error: how its columns begin, and its curves' weight."""
    return {
        "test": [("delta", 1)],
        "train": [("train", 1)],
        "both": [("delta", 1), ("train", 0.45)],
    }[shown.lab.get("rules.shown")]


def rules(shown):
    for prefix, weight in _parts_on_show(shown):
        for learner in (*RULES, "gibbs", "bayes"):
            error = shown[f"{prefix}_{learner}_theory"]
            shown.has(Curve, learner, shown["alpha"], error, weight=weight)


def simulated_rules(shown):
    alpha = alpha_used(shown, "rules.dimension")
    for prefix, weight in _parts_on_show(shown):
        for rule in RULES:
            shown.has_means(rule, alpha, f"{prefix}_{rule}", hollow=prefix == "delta")
            theory = shown[f"{prefix}_{rule}_theory"]
            shown.passes_through(rule, alpha, theory, weight=weight)
    shown.beside_the_table("gibbs", "bayes")
    # The columns are what they are called: below α = 1 the pseudo-inverse fits every label.
    assert np.all(shown["train_pinv"][alpha < 1] == 0)
    assert np.all(shown["delta_pinv"][alpha < 1] > 0.2)


def high_noise(shown):
    for name, column in (("gibbs", "delta_gibbs"), ("bayes", "delta_bayes"), ("law", "asymptote")):
        shown.has(Curve, name, shown["scaled_alpha"], shown[column], guide=True)
    # At λ = 0.49, the noise's own curves lie on the limit.
    for voter in ("gibbs", "bayes"):
        curve = shown.mark(Curve, "now", colour=voter)
        limit = np.interp(curve.x, shown["scaled_alpha"], shown[f"delta_{voter}"])
        assert curve.y == pytest.approx(limit, abs=2e-3)


def coefficient(shown):
    shown.has(Curve, "curve", shown["noise"], shown["c_scaled"])
    now = shown.mark(Dots, "now")
    assert now.x == [shown.lab.noise]
    shown.passes_through("curve", now.x, now.y)


def free_entropy(shown):
    assert shown["q"][0] == 0
    gain = shown["free_entropy"] - shown["free_entropy"][0]
    shown.has(Curve, "curve", shown["q"], gain)
    peak = shown.mark(Dots, "peak")
    assert peak.x[0] == pytest.approx(shown["q"][np.nanargmax(gain)], abs=0.01)
    assert peak.y[0] == pytest.approx(np.nanmax(gain), abs=1e-3)


def hard(shown):
    for voter in ("gibbs", "bayes"):
        shown.has(Curve, voter, shown["alpha"], shown[f"delta_{voter}"])
    shown.beside_the_table("poor")


def simulated_hard(shown):
    shown.has_means("amp", shown["alpha"], "delta_amp")
    shown.has(Dots, "unsettled", shown["alpha"], shown["delta_unsettled"])
    shown.beside_the_table("gibbs", "bayes", "poor")


def climb(shown):
    landscape = shown.mark(Curve, "curve")
    shown.has(Dots, "ball", shown["q"], np.interp(shown["q"], landscape.x, landscape.y))
    shown.has(Dots, "teacher", 1, landscape.y[-1])


def phases(shown):
    jump, end = shown.marks(Curve, "border")
    assert np.array_equal([jump.x, jump.y], [shown["jump"], shown["noise"]])
    assert np.array_equal([end.x, end.y], [shown["end"], shown["noise"]])
    assert set(shown.mark(Region, "hard", guide=True).x) == {*shown["jump"], *shown["end"]}
    for disc in shown.marks(Dots, "chosen", guide=True):
        assert (disc.x[0], disc.y[0]) == (shown.lab.get("hard.alpha"), shown.lab.noise)


def overlaps(shown):
    middles = (shown["overlap_low"] + shown["overlap_high"]) / 2
    assert not np.allclose(shown["density_students"], shown["density_teacher"])
    for pair in ("students", "teacher"):
        for kind in (Area, Curve):
            shown.has_bars(kind, pair, middles, shown[f"density_{pair}"])
    assert set(shown.mark(Curve, "theory").x) == set(Shown("network")["q"])


def capacity(shown):
    shown.has_means("random", alpha_used(shown), "separable_random", hollow=False)
    shown.has_means("taught", alpha_used(shown), "separable")
    shown.passes_through("random", alpha_used(shown), shown["cover"])
    assert shown["capacity"][0] in shown.mark(Curve, "taught").x
    shown.beside_the_table("cover-dotted", "cover-dashed")


def network(shown):
    """It is a diagram of the largest committee in the table."""
    assert "delta_n7" in shown.columns
    assert len(shown.mark(Dots, "students", guide=True).x) == 7


def online(shown):
    for rule in ONLINE_RULES:
        shown.has(Curve, rule, shown["alpha"], shown[f"delta_{rule}"])
    shown.beside_the_table("gibbs", "bayes")


def simulated_online(shown):
    alpha = alpha_used(shown)
    for rule in ONLINE_RULES:
        shown.passes_through(rule, alpha, shown[f"delta_{rule}_theory"])
    for rule in ONLINE_RULES[:-1]:
        shown.has_means(rule, alpha, f"delta_{rule}")
    median = shown["delta_queries_median"]
    on_the_axis = median >= shown.plot.y.low
    shown.has(Dots, "queries", alpha[on_the_axis], median[on_the_axis])
    shown.beside_the_table("gibbs", "bayes")


def y_density(shown):
    """No Y lies below k = λ / (1 − λ). Bayes errs where Y is below the middle of k and 1."""
    y = shown["y"]
    floor = shown.lab.noise / (1 - shown.lab.noise)
    possible = y >= floor - 1e-12
    wrong = possible & (y <= (1 + floor) / 2 + 1e-12)
    shown.has(Curve, "chosen", y[possible], shown["density_q0.3"][possible])
    shown.has(Area, "error", y[wrong], shown["density_q0.3"][wrong])
    for q in shown.lab.get("density.other_q"):
        shown.has(Curve, "other1", y[possible], shown[f"density_q{q}"][possible])


def y_histogram(shown):
    middles = (shown["y_low"] + shown["y_high"]) / 2
    shown.has_means("run", middles, "density")
    shown.has_bars(Area, "run", middles, shown["density"])
    ends = np.append(shown["y_low"], shown["y_high"])
    shown.has(Curve, "bins", ends, np.tile(shown["theory"], 2), guide=True)
    shown.beside_the_table("theory")


def effect_on_bayes(shown):
    shown.has(Curve, "now", shown["alpha"], shown["delta_bayes"])


def wrong_noise(shown):
    for voter in ("gibbs", "bayes"):
        shown.has(Curve, voter, shown["assumed_noise"], shown[f"delta_{voter}"])


def wrong_noise_cost(shown):
    least = shown["delta_bayes"].min()
    assert shown["extra_bayes_percent"] == pytest.approx(100 * (shown["delta_bayes"] / least - 1))
    shown.has(Curve, "bayes", shown["assumed_noise"], shown["extra_bayes_percent"])


def noise_effect(shown):
    effect_on_bayes(shown)
    other = Shown(shown.view, {"noise": 0 if shown.lab.noise else 0.1})
    shown.has(Curve, "other", other["alpha"], other["delta_bayes"])


def weights_effect(shown):
    effect_on_bayes(shown)
    cube = Shown(shown.view, {"weights": "cube"})
    shown.has(Curve, "other", cube["alpha"], cube["delta_bayes"])


def globe(shown):
    """Without noise, the teacher and the students drawn lie in the green that is left."""
    shown.has_its_own_points()
    (shading,) = shown.shades("cut")
    teacher = shown.mark(Dots, "teacher", colour="teacher", guide=True)
    for dots in (teacher, shown.mark(Dots, "gibbs")):
        assert np.all(shade_at(shading, dots.x, dots.y) == 1)
    assert np.mean(shading.values == 1) < 0.2


CASES = [
    Case("teacher", Shown.has_its_own_points),
    Case("students", Shown.has_its_own_points),
    Case("circle-errors", errors_in_one_run),
    Case("globe", globe, {"noise": 0}),
    Case("globe-errors", errors_in_one_run),
    Case("learning-curves", learning_curves, {"axes.measure": "epsilon"}, run=False),
    Case(
        "learning-curves",
        compared_learning_curves,
        {"compare.noises": [0.3], "compare.annealed": True},
        run=False,
    ),
    Case("learning-curves", simulated_learning_curves, {"simulation.rivals": ["hebb"]}),
    Case("learning-curves", simulated_prediction_errors, {"axes.measure": "epsilon"}),
    Case("learning-curves", simulated_learning_curves, {"simulation.assumed_noise": 0.3}),
    Case("committee", simulated_committee, {"simulation.assumed_noise": 0.3}),
    Case("committee", committee, run=False),
    Case("committee", simulated_committee),
    *(Case("rules", rules, {"rules.shown": part}, run=False) for part in ("test", "train", "both")),
    *(Case("rules", simulated_rules, {"rules.shown": part}) for part in ("test", "train", "both")),
    Case("high-noise", high_noise, {"noise": 0.49}),
    Case("coefficient", coefficient),
    Case("downhill", downhill, {"downhill.step": 4}),
    Case("downhill-disc", Shown.has_its_own_points),
    Case("free-entropy", free_entropy),
    Case("hard", hard, run=False),
    Case("hard", simulated_hard),
    Case("hard-climb", climb),
    Case("hard-phases", phases),
    Case("overlaps", overlaps),
    Case("capacity", capacity),
    Case("capacity-noise", Shown.has_its_own_points),
    Case("network", network),
    Case("online", online, run=False),
    Case("online", simulated_online),
    Case("y-density", y_density, {"density.other_q": [0.6]}),
    Case("y-marked", y_density),
    Case("y-histogram", y_histogram),
    Case("noise-picture", Shown.has_its_own_points),
    Case("weights-picture", Shown.has_its_own_points),
    Case("wrong-noise", wrong_noise),
    Case("wrong-noise-cost", wrong_noise_cost),
    Case("noise-effect", noise_effect),
    Case("weights-effect", weights_effect),
]

"""Which column each mark of the Line learner's views must be."""

from functools import partial

import numpy as np
import pytest

from app.plotting.marks import Area, Curve, Dots
from tests.app.topics.shown import Case, Shown, shade_at

UNIFORM_PRIOR = {"prior": "uniform"}


def has_points(shown, table):
    for name, label in (("positive", 1), ("negative", -1)):
        own = table["label"] == label
        shown.has(Dots, name, table["x"][own], table["y"][own], colour=name)
    flipped = table["label"] != Shown("line-points", {"noise": 0})["label"]
    shown.has(Dots, "flipped", table["x"][flipped], table["y"][flipped])


def line_of(table, row):
    return np.array([table[name][row] for name in ("weight_x", "weight_y", "threshold")])


def heights_above(line, x, y):
    return line[0] * x + line[1] * y - line[2]


def has_vote_shading(shown, points):
    """The shading is blue under a point that Bayes calls positive. Its mistakes are crossed."""
    (shading,) = shown.shades("vote")
    vote = shade_at(shading, points["x"], points["y"])
    crossed = np.isin(points["x"], shown.mark(Dots, "wrong").x)
    called_positive = (points["label"] > 0) != crossed
    clear = np.abs(vote - 0.5) > 0.1
    assert clear.mean() > 0.5
    assert np.mean((vote > 0.5)[clear] == called_positive[clear]) > 0.95


def points(shown):
    has_points(shown, shown)
    # The Gibbs lines are the first of those that the map of all lines exports.
    gibbs = shown.mark(Curve, "gibbs")
    all_lines = Shown("line-plane")
    for row, (x, y) in enumerate(zip(gibbs.x.reshape(-1, 3), gibbs.y.reshape(-1, 3), strict=True)):
        assert heights_above(line_of(all_lines, row), x[:2], y[:2]) == pytest.approx([0, 0])


def plane(shown):
    shown.has(Dots, "gibbs", shown["slope"][:10], shown["intercept"][:10])
    (shading,) = shown.shades("weight")
    for column, edges, summed in (("slope", shading.x, 0), ("intercept", shading.y, 1)):
        weights = shading.values.sum(axis=summed)
        middles = np.linspace(*edges, 2 * len(weights) + 1)[1::2]
        centre = np.average(middles, weights=weights)
        assert centre == pytest.approx(shown[column].mean(), abs=0.01)
        assert abs(centre - edges.mean()) > 0.02, "a mirror image would pass"


def on_the_globe(shown, table):
    """Where the lines of a table lie in the picture. The globe's square runs from −1 to 1."""
    across, up, threshold = line_of(table, slice(None))
    weights = np.array([across, up, across + up - 2 * threshold])
    x, y, depth = shown.plot.globe @ weights / np.linalg.norm(weights, axis=0)
    outside = np.hypot(x, y) > shown.plot.x.high / 1.02
    return np.where((depth < 0) | outside, np.nan, [x, y])


def globe(shown):
    x, y = on_the_globe(shown, shown)
    shown.has(Dots, "gibbs", x[:10], y[:10])
    x, y = x[np.isfinite(x)], y[np.isfinite(x)]
    (shading,) = shown.shades("weight")
    for mirrored in ((-x, y), (x, -y)):
        assert shade_at(shading, x, y).mean() > 1.2 * shade_at(shading, *mirrored).mean()


def rule(shown):
    table = Shown("line-points")
    has_points(shown, table)
    for row, weight in ((-1, 1.3), (-2, 0.5)):
        line = shown.mark(Curve, "rule", weight=weight)
        assert heights_above(line_of(shown, row), line.x[:2], line.y[:2]) == pytest.approx([0, 0])
    heights = heights_above(line_of(shown, -1), table["x"], table["y"])
    wrong = np.sign(heights) != table["label"]
    assert wrong.sum() == shown["errors"][-1]
    shown.has(Dots, "wrong", table["x"][wrong], table["y"][wrong])
    shown.beside_the_table("bayes", "last")


def walk(shown):
    x, y = on_the_globe(shown, shown)
    shown.has(Dots, "walk", x[-1], y[-1], size=1.5)
    shown.has(Dots, "walk", x[-12:-1], y[-12:-1], size=0.6)


def voter(number, shown):
    table = Shown("line-points")
    has_points(shown, table)
    crosses = shown.mark(Dots, "wrong")
    assert len(crosses.x) == shown[f"errors_line_{number}"][0]
    line = shown.mark(Curve, "line")
    along = line.x[1] - line.x[0], line.y[1] - line.y[0]
    side = along[0] * (table["y"] - line.y[0]) - along[1] * (table["x"] - line.x[0])
    agrees = np.sign(side) == table["label"]
    assert set(crosses.x) in (set(table["x"][agrees]), set(table["x"][~agrees]))


def majority(shown):
    table = Shown("line-points")
    has_points(shown, table)
    has_vote_shading(shown, table)
    assert len(shown.mark(Dots, "wrong").x) == shown["errors_majority"][0]
    lines = [Shown(f"line-voter-{number}").mark(Curve, "line") for number in (1, 2, 3)]
    shown.has(Curve, "lines", *np.hstack([(line.x, line.y) for line in lines]))
    shown.beside_the_table("majority")


def split(shown):
    has_points(shown, shown)
    has_vote_shading(shown, shown)
    shown.beside_the_table("bayes")


def questions(shown):
    """Half of the points are hollow, for the test. The others are filled once asked about."""
    classed = [*shown.marks(Dots, "positive"), *shown.marks(Dots, "negative")]
    spare = shown.mark(Dots, "spare")
    assert sum(len(dots.x) for dots in classed if dots.hollow) == len(shown["x"]) // 2
    assert sorted(np.concatenate([dots.x for dots in (*classed, spare)])) == sorted(shown["x"])
    for dots in classed:
        labels = shown["label"][np.isin(shown["x"], dots.x)]
        assert np.all((labels > 0) == (dots.name == "positive"))
    assert shown.mark(Dots, "next").x[0] in spare.x
    for name in ("wrong", "flipped"):
        assert set(shown.mark(Dots, name).x) <= set(shown["x"]) - set(spare.x)
    shown.beside_the_table("bayes")


def has_errors(shown, column, label):
    shown.has_means(column, shown["m"], column, hollow="test" in column, label=label)


def holdout(shown):
    for learner in ("Gibbs", "Bayes"):
        for part in ("test", "train"):
            has_errors(shown, f"{part}_{learner.lower()}", f"{learner}, {part}")


def asking(shown):
    has_errors(shown, "test_bayes", "Bayes, asking")
    has_errors(shown, "random_test_bayes", "Bayes, random order")


def curves_by_label(symbol, prefix, shown):
    """The curve that the legend calls β = 1 is the column p_beta1."""
    assert len(shown.plot.legend) == len(shown.columns) - 1
    for curve in shown.plot.legend:
        value = curve.label.removeprefix(f"{symbol} = ")
        shown.has(Curve, curve.name, shown["m"], shown[f"{prefix}{value}"])


def histogram(shown):
    """Each error makes a line less probable by the factor exp(−2β)."""
    shown.has_bars(Area, "prior", shown["g"], shown["mass"])
    posterior = shown["mass"] * np.exp(-2 * shown.lab.get("line.beta") * shown["errors"])
    scaled = posterior * shown["mass"].max() / posterior.max()
    for kind in (Area, Curve):
        shown.has_bars(kind, "posterior", shown["g"], scaled)


def score(shown):
    shown.has(Curve, "score", shown["m"], shown["score"])
    missed = shown["right"] == 0
    shown.has(Dots, "missed", shown["m"][missed], shown["score"][missed])


def evidence(shown):
    shown.has_bars(Curve, "evidence", shown["m"] + 0.5, shown["ln_z"])


def trained(shown):
    shown.has_means("trained", shown["m"], "p_trained")
    shown.passes_through("theory", shown["m"], shown["p"])


def trained_curves(shown):
    shown.has_means("trained", shown["m"], "p_trained")
    shown.passes_through("theory", shown["m"], shown["p"])
    shown.passes_through("lines", shown["m"], Shown("line-trained")["p"])


def needed(shown):
    shown.has_means("needed", shown["degree"], "examples")


def accuracy(shown):
    shown.passes_through("theory", shown["m"], shown["p"])
    for learner in ("gibbs", "bayes"):
        for column, hollow in ((f"accuracy_{learner}", False), (f"fresh_{learner}", True)):
            shown.has_means(column, shown["m"], column, colour=learner, hollow=hollow)


def prior_effect(shown):
    shown.has(Curve, "now", shown["m"], shown["p_beta3"])
    shown.beside_the_table("uniform", "peaked", "skewed")


def own_line(shown):
    table = Shown("line-points")
    has_points(shown, table)
    line = shown.mark(Curve, "own")
    assert heights_above(line_of(shown, 0), line.x[:2], line.y[:2]) == pytest.approx([0, 0])
    wrong = (heights_above(line_of(shown, 0), table["x"], table["y"]) > 0) != (table["label"] > 0)
    shown.has(Dots, "wrong", table["x"][wrong], table["y"][wrong])
    assert shown["mistakes"] == wrong.sum()


CASES = [
    Case("line-points", points),
    Case("line-plane", plane, UNIFORM_PRIOR),
    Case("line-plane", globe),
    Case("own-line", own_line, {"line.own": (0.1, 0.7, 0.9, 0.4)}),
    Case("line-rule", rule),
    Case("line-walk", walk, {"line.zoom": False}),
    *(Case(f"line-voter-{number}", partial(voter, number)) for number in (1, 2, 3)),
    Case("line-vote", majority),
    Case("line-split", split),
    Case("line-questions", questions),
    Case("line-holdout", holdout),
    Case("line-asking", asking),
    Case("line-curves", partial(curves_by_label, "β", "p_beta")),
    Case("line-noise", partial(curves_by_label, "λ", "p_noise")),
    Case("line-histogram", histogram),
    Case("line-score", score),
    Case("line-evidence", evidence),
    Case("line-trained", trained),
    Case("line-trained", trained_curves, {"line.degree": 2}),
    Case("line-needed", needed, {"line.wanted": 0.8}),
    Case("line-accuracy", accuracy),
    Case("prior-picture", Shown.has_its_own_points),
    Case("prior-effect", prior_effect),
]

"""Which column each mark of the scene Curved borders must be."""

import numpy as np

from app.plotting.marks import Curve, Dots
from tests.app.topics.line_marks import has_points, has_vote_shading
from tests.app.topics.shown import Case, shade_at


def borders(shown):
    has_points(shown, shown)
    has_vote_shading(shown, shown)
    shown.beside_the_table("gibbs")
    border = shown.mark(Curve, "bayes")
    drawn = np.isfinite(border.x)
    votes = shade_at(shown.shades("vote")[0], border.x[drawn], border.y[drawn])
    assert np.abs(votes - 0.5).mean() < 0.1


def evidence(shown):
    shares = 100 * shown["share"]
    shown.has(Dots, "share", shown["degree"], shares, 100 * shown["share_se"])
    heights = [mark.y.max() for mark in shown.plot.marks if mark.name == "bars"]
    np.testing.assert_allclose(heights, shares)
    np.testing.assert_allclose(np.diff(np.log(shares)), np.diff(shown["ln_z"]), atol=1e-6)


CASES = [
    Case("curved-borders", borders),
    Case("families", evidence, {"curved.degrees": (1, 3), "curved.runs": 2}),
]

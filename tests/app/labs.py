"""Hypothesis strategies for Labs, built from the settings' own declarations."""

import numpy as np
from hypothesis import strategies as st

from app.data.table_settings import TableData
from app.model import kinds
from app.model.lab import DEFAULT, Held, Shared
from app.model.points import Point, Points, Scale
from app.model.settings import SETTINGS, Component, by_name
from app.model.table import Table
from app.scenes.registry import TABS, scenes_in_each_mode
from app.topics import register_all
from app.topics.line_learner.prior import NAMED_PRIORS, PriorKind
from tests.paths import DATA

register_all()  # the Labs below name scenes and tabs

VERSION_1 = DATA / "release-1" / "labs" / "iris.plab"
# The papers' own set-up: their learning curves, and level points under the uniform prior.
PAPERS = DEFAULT.edit(
    by_name({"view.scene": "learning-curves", "prior": "uniform", "data.true_line": (0, 0.5)})
)
STORED = [path for path, setting in SETTINGS.items() if not isinstance(setting, Component)]


def with_short_runs(lab):
    """For a test that opens scenes, and has no use for the runs that then start by themselves."""
    runs = [scene.run for scene in scenes_in_each_mode() if scene.run and scene.run.starts_itself]
    small = by_name({"hard.dimension": 50, "curved.runs": 1})
    return lab.edit(small, *(run.experiment.trials.to(2) for run in runs))


def values(kind):
    match kind:
        case kinds.Numeric(odd=True):
            return st.integers(0, int(kind.high) // 2).map(lambda half: 2 * half + 1)
        case kinds.Numeric():
            numbers = st.floats(kind.low, kind.high)
            if kind.whole:
                numbers = st.integers(int(kind.low), int(kind.high))
            return (numbers | st.none() if kind.blank else numbers).map(kind.check)
        case kinds.Numbers():
            return st.lists(
                values(kind.item),
                min_size=not kind.empty,
                max_size=min(kind.most, 7),
                unique_by="{:g}".format,
            ).map(tuple)
        case kinds.Choices():
            return st.lists(st.sampled_from(list(kind.options))).map(kind.check)
        case kinds.Choice():
            return st.sampled_from(list(kind.options))
        case kinds.Switch():
            return st.booleans()
        case kinds.Names():
            names = st.sampled_from(
                ["points-and-lines", "line-plane", "learning-curves:bayes", "nothing"]
            )
            return st.lists(names).map(kind.check)
        case kinds.Words():
            names = ["3", "8", "1", "benign", "virginica", "petal_width", "pixel_3_3", 'a, "b"']
            return st.lists(st.sampled_from(names), max_size=2).map(kind.check)
    return _coefficients(kind)


def _coefficients(kind):
    match kind:
        case kinds.TwoPlaces():
            return st.tuples(*(st.floats(low, low + 0.4) for low in (0, 0.6, 0.6, 0)))
        case kinds.Vector():
            return st.tuples(*[st.floats(-100, 100) | st.integers(0, 3)] * kind.size).map(
                kind.check
            )
        case kinds.Vectors():
            return st.lists(values(kind.item), max_size=5).map(tuple)
        case PriorKind():
            custom = st.tuples(values(kinds.Slope()), values(kinds.Intercept()))
            return (st.sampled_from(list(NAMED_PRIORS)) | custom).map(kind.check)
        case kinds.Line():
            return (
                st.lists(st.floats(-100, 100), min_size=2, max_size=2).map(sorted).map(kind.check)
            )
    family = st.sampled_from(["uniform", "normal", "beta"])
    return st.tuples(family, st.floats(0.05, 0.5), st.floats(0.6, 100))


def settings(paths=STORED):
    return st.fixed_dictionaries({}, optional={path: values(SETTINGS[path].kind) for path in paths})


_UNIT = st.floats(0, 1)
_POINT = st.builds(Point, _UNIT, _UNIT, st.sampled_from([-1, 1]), st.integers(-1, 4999))
_SCALE = st.builds(Scale, st.text(), st.floats(-1e9, 0), st.floats(1, 1e9), st.just(False))
_SCALE |= st.builds(Scale, st.text(), st.floats(-112, 0), st.floats(1, 112), st.just(True))
points = st.builds(
    Points,
    st.lists(_POINT, max_size=8).map(tuple),
    st.just(False),
    _SCALE,
    _SCALE,
    st.text(),
    st.text(),
)


@st.composite
def tables(draw):
    names = st.sampled_from(["3", "8", "1", "benign", "petal_width", "größe", 'a, "b"', "<b>$x$"])
    features = draw(st.lists(names, min_size=1, max_size=3, unique=True))
    classes = draw(st.lists(names, min_size=2, max_size=3, unique=True))
    members = [*range(len(classes)), *draw(st.lists(st.integers(0, 1), max_size=6))]
    words = tuple(tuple(draw(st.lists(names, max_size=2, unique=True))) for _ in features)
    numbers = st.floats(-1e150, 1e150) | st.floats(-2, 2)
    cells = [st.integers(0, len(each) - 1) if each else numbers for each in words]
    row = st.tuples(*(cell | st.just(np.nan) for cell in cells))
    values = np.array([draw(row) for _ in members], dtype=float)
    name = draw(names)
    return Table(name, tuple(features), "kind", tuple(classes), values, np.array(members), words)


def _lab_with(values, points, table):
    return DEFAULT.put(by_name(values), Shared.points.to(points), TableData.own.to(table))


_plain = st.builds(_lab_with, settings(), points | st.just(DEFAULT.points), st.none() | tables())
_held = st.lists(st.builds(Held, st.sampled_from(list(TABS)), _plain), max_size=2).map(tuple)
labs = st.builds(lambda lab, held: lab.put(Shared.held.to(held)), _plain, _held)

"""Views and their export."""

import csv
import io
from dataclasses import replace
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import cli
from app.cli.reproduce import arguments_for, needs_saved_lab
from app.files import labfile
from app.model.lab import DEFAULT, Shared, UndeclaredRead
from app.model.points import Point, Points, Scale
from app.model.settings import SETTINGS, by_name
from app.plotting import export
from app.plotting.columns import csv_text, drawn_columns
from app.plotting.marks import Dots
from app.plotting.plot import Axis, error_bars
from app.plotting.ticks import ticks
from app.running.experiment import Computed
from app.scenes import runs
from app.scenes.figures import figures
from app.scenes.hold import holding
from app.scenes.navigation import on_tab, showing
from app.scenes.registry import COMMANDS, SCENES, VIEWS
from app.scenes.render import render
from tests.app import labs

SMALL = {
    "simulation.dimension": 8,
    "simulation.alpha": (0.5, 2.0),
    "histogram.dimension": 6,
    "hard.dimension": 12,
    "curved.runs": 2,
    "rules.dimension": 8,
    "trained.m": (0, 3),
    "rule.passes": 20,
    "real.m": (0, 4),
    "real.examples": 6,
    **{run.trials.path: 2 for run in runs.all_runs()},
}


def running(lab):
    for run in runs.all_runs():
        lab = runs.started(lab, run)
    return lab.put(by_name(SMALL))


def draw(view, **changes):
    lab = DEFAULT.edit(by_name({path.replace("__", "."): value for path, value in changes.items()}))
    return render(view, lab, Computed())


COSTLY = ("line.lines", "data.count", "histogram.examples", "data.true_line")
SHARED_RESULTS = Computed()  # most views read few settings, and so ask for the same again


@settings(max_examples=25)
@given(labs.settings(SETTINGS.keys() - set(COSTLY)), labs.points)
def test_every_view_draws_any_lab_without_a_warning_or_an_undefined_word(values, points):
    lab = running(DEFAULT.put(by_name(values), Shared.points.to(points)))
    lab = lab.put(by_name({"simulation.assumed_noise": None, "overlaps.stop_at": 0}))
    for name in VIEWS:
        plot = render(name, lab, SHARED_RESULTS)
        words = " ".join([plot.caption, *(value.text for value in plot.values)])
        assert not {"nan", "inf"} & set(words.replace(".", " ").replace(",", " ").split())
        for axis in (plot.x, plot.y):
            assert axis.low < axis.high
            assert len(ticks(axis, 7)) < 12


@cache
def varied_labs():
    """Between them, these take every branch that decides what an experiment reads."""
    lab = running(labfile.load(labs.VERSION_1)).edit(
        Shared.weights.to("cube"), Shared.alpha.to(1), Shared.seed.to(5)
    )
    others = {"line.method": "monte-carlo", "density.follow_alpha": True, "line.seen": 3}
    others |= {"view.overlays": ["vote", "bayes"], "view.laws": ["small"]}
    others |= {
        "view.hide_unseen": True,
        "rule.name": "logistic",
        "rule.shown": ["pocket", "logistic"],
    }
    return [lab, running(DEFAULT).edit(by_name(others)), running(DEFAULT)]


@cache
def every_experiment():
    asked = (
        request
        for lab in varied_labs()
        for v in VIEWS.values()
        for request in v.requests(lab).values()
    )
    found = [*(c.experiment for c in COMMANDS.values()), *(r.experiment for r in asked)]
    return {experiment.name: experiment for experiment in found}


@pytest.mark.parametrize("name", every_experiment())
def test_an_experiment_declares_all_that_it_reads(name):
    """`final` strips the Lab to the declared inputs, and `compute` here gets the whole of it."""
    lab, experiment = varied_labs()[0], every_experiment()[name]
    *_, whole = filter(None, experiment.compute(lab))
    assert csv_text(whole.columns) == csv_text(experiment.final(lab).columns)


@pytest.mark.parametrize("name", every_experiment())
def test_each_read_raises_once_it_is_not_declared(name):
    experiment = every_experiment()[name]
    for read in experiment.reads:
        forgetful = replace(experiment, reads=tuple(r for r in experiment.reads if r is not read))
        with pytest.raises(UndeclaredRead, match=read.path):
            for lab in varied_labs():
                forgetful.final(lab)


def test_a_figure_keeps_its_note_after_a_visit_to_another_tab():
    lab = on_tab(on_tab(figures()["line-7"].lab, "density"), "line")
    assert render("line-curves", lab).caption.startswith("Line paper, figure 7.")
    assert not render("line-curves", lab.edit(Shared.noise.to(0.1))).caption.startswith("Figure")


def test_epsilon_has_its_floor_and_the_cube_its_jump():
    plot = draw("learning-curves", noise=0.1, weights="cube", axes__measure="epsilon")
    marks = {mark.name: mark for mark in plot.legend}
    assert marks["floor"].y.tolist() == [0.1, 0.1]
    gibbs = marks["gibbs"]
    fall = np.argmin(np.diff(gibbs.y))
    assert gibbs.x[fall + 1] - gibbs.x[fall] < 1e-7
    assert gibbs.y[fall] > 0.25 and np.all(gibbs.y[fall + 1 :] == 0.1)
    assert "metastable" in marks and "Use N = 20" in plot.offer.label


def test_a_list_is_drawn_in_order_and_one_value_as_a_point():
    assert draw("learning-curves", curves__alpha=[3, 1, 2]).legend[0].x.tolist() == [1, 2, 3]
    assert isinstance(draw("line-curves", line__m=[10]).legend[0], Dots)


def test_the_overlaps_values_do_not_depend_on_the_bins():
    labs = (running(DEFAULT).edit(by_name({"overlaps.bins": bins})) for bins in (2, 100))
    assert len({render("overlaps", lab, Computed()).values for lab in labs}) == 1


def test_an_error_bar_spans_one_standard_error_each_way():
    plot = render("learning-curves", running(DEFAULT), Computed())
    mean, error = plot.columns["delta_gibbs"][0], plot.columns["delta_gibbs_se"][0]
    assert next(error_bars(plot.marks, plot.x)).y[:2] == pytest.approx([mean - error, mean + error])


def test_held_curves_are_named_by_what_differs():
    lab = holding(running(DEFAULT)).edit(by_name({"simulation.dimension": 12}))
    plot = render("committee", lab, Computed())
    assert plot.legend[-1].label == "Held: N = 8"
    held_labs = [mark for mark in plot.marks if mark.name == "held1" and len(mark.x)]
    assert len(held_labs) == 4 and all(isinstance(mark, Dots) for mark in held_labs)


def test_a_prior_that_leaves_out_the_truth_gets_a_notice():
    assert "would separate the data" in draw("line-points", prior__slope=(0.8, 1)).notice
    assert draw("line-points", noise=0.2).notice == ""


def test_the_posterior_histogram_moves_right_as_points_are_seen():
    def centre(seen):
        outline = draw("line-histogram", line__seen=seen).marks[-1]
        return np.average(outline.x, weights=outline.y)

    assert centre(0) < centre(3) < centre(15) < centre(None)


def test_ticks_are_round_in_the_users_units():
    assert [text for _, text in ticks(Axis("", 0, 1, units=(2.8, 7.1)), 5)] == list("34567")
    assert ticks(Axis("", 0, 1, units=(10, 30)), 2)[1] == (0.5, "20")
    assert [text for _, text in ticks(Axis("", 0.1, 1e6, log=True), 4)] == [
        "1",
        "100",
        "10⁴",
        "10⁶",
    ]


NAMES = "<b>Größe</b> $x$", "=1+1 & $\\bad", "@Привет", "-2+3 ✓"
NAMED = DEFAULT.put(
    Shared.points.to(
        replace(
            DEFAULT.points,
            x_scale=Scale(NAMES[0]),
            y_scale=Scale(NAMES[1]),
            positive=NAMES[2],
            negative=NAMES[3],
        )
    )
)


def test_users_names_stay_text_in_a_picture_and_in_a_csv():
    plot = render("line-points", NAMED, Computed())
    assert set(NAMES) <= set(ElementTree.fromstring(export.encode(plot, "svg")).itertext())
    assert export.encode(plot, "pdf").startswith(b"%PDF")
    series = {row[0] for row in csv.reader(io.StringIO(csv_text(drawn_columns(plot))))}
    assert {"'@Привет", "'-2+3 ✓"} <= series


def test_a_hidden_curve_is_not_exported():
    shown, hidden = (
        export.encode(draw("learning-curves", view__hidden=names), "svg").decode()
        for names in ([], ["learning-curves:n3"])
    )
    assert "Committee of 3" in shown and "Committee of 3" not in hidden


def reproduces(view, lab, folder):
    saved = folder / "lab.plab" if needs_saved_lab(view, lab) else None
    if saved:
        labfile.save(lab, saved)
    drawn = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(export, "encode", lambda plot, _: drawn.append(plot) or b"")
        assert cli.main([*arguments_for(view, lab, saved)[:-1], str(folder / "plot.png")]) == 0
    expected = render(view, lab, Computed())
    assert csv_text(drawn_columns(drawn[0])) == csv_text(drawn_columns(expected))
    assert (drawn[0].x, drawn[0].y) == (expected.x, expected.y)
    return saved


def test_the_copied_command_draws_the_same_plot_for_every_view(tmp_path):
    changes = {"noise": 0.1, "seed": 4, "alpha": 1, "data.layout": "narrow", "line.seen": 9}
    changes |= {"line.beta": 0.7, "density.other_q": [0.6], "axes.log_x": True, "axes.m_max": 9}
    changes |= {"prior.slope": (-0.5, 0.5), "weights": "cube", "curves.committee": [5]}
    for scene, layout in SCENES.items():
        lab = showing(running(DEFAULT.edit(by_name(changes))), scene)
        for view in (view.name for view in layout.views):
            assert reproduces(view, lab, tmp_path) is None


@pytest.mark.parametrize("name", ["perceptron-1", "perceptron-5", "line-6", "line-10"])
def test_the_copied_command_draws_a_figure(name, tmp_path):
    assert reproduces(figures()[name].view.name, figures()[name].lab, tmp_path) is None


@given(st.sampled_from(["line-curves", "line-points"]), st.integers(0, 3))
@settings(max_examples=4)
def test_clicked_points_go_through_a_saved_lab(tmp_path_factory, view, count):
    points = Points(tuple(Point(n / 4, 0.5, 1) for n in range(count)))
    lab = showing(DEFAULT.put(Shared.points.to(points)), "points-and-lines")
    assert reproduces(view, lab, tmp_path_factory.mktemp("lab"))

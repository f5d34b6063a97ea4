"""Pages, animations, and the names and numbers of held curves."""

import csv
import io
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from PIL import Image

from app.cli import main
from app.files import labfile
from app.model.lab import DEFAULT, Shared
from app.plotting import fonts
from app.plotting.columns import drawn_columns
from app.plotting.gif import on_same_axes
from app.plotting.layout import COLUMN, SLIDE, PageLayout, Size
from app.plotting.page import Page, page, page_style, picture, side_by_side
from app.plotting.palette import DARK, LIGHT
from app.plotting.plot import Axis, Plot
from app.plotting.shapes import handle
from app.scenes.hold import holding
from app.scenes.navigation import showing, visible_views
from app.scenes.render import render
from app.scenes.scene_export import page_layout, steps
from app.topics.line_learner.settings import LineLearner
from app.topics.perceptron.other_curves import CompareCurves
from app.topics.perceptron.settings import Curves

CURVES = "learning-curves"
HELD = holding(holding(DEFAULT).put(Shared.noise.to(0.1))).put(Shared.noise.to(0.2))


def labels(view, lab):
    return [mark.label for mark in render(view, lab).legend]


def words(svg):
    return [each.text for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def table(capsys, *arguments):
    assert main(arguments) == 0
    return list(csv.DictReader(io.StringIO(capsys.readouterr().out)))


def test_the_live_curve_is_named_by_what_sets_it_apart():
    assert {"Gibbs, λ = 0.2", "Held: λ = 0", "Held: λ = 0.1"} <= set(labels(CURVES, HELD))
    for lab in (DEFAULT.put(Shared.noise.to(0.2)), HELD):
        listed = labels(CURVES, lab.put(CompareCurves.noises.to((0.3,))))
        assert {"Gibbs, λ = 0.2", "Gibbs, λ = 0.3"} <= set(listed)
    assert "Gibbs" in labels(CURVES, DEFAULT)
    line = holding(showing(DEFAULT, "points-and-lines")).put(LineLearner.beta.to(2.0))
    assert labels("line-curves", line)[:3] == ["β = 0.4", "β = 1", "β = 2"]


def test_held_numbers_are_those_of_their_own_runs(tmp_path, capsys):
    labfile.save(HELD, path := tmp_path / "held.plab")
    rows = table(capsys, "plot", CURVES, "--lab", str(path))
    for name, noise in {"Live": "0.2", "Held 1": "0", "Held 2": "0.1"}.items():
        own = table(capsys, "run", CURVES, "--noise", noise)
        series = f"{name}: λ = {noise}"
        assert [r for r in rows if r["series"] == series] == [r | {"series": series} for r in own]
    assert "series" not in table(capsys, "run", CURVES, "--lab", str(path))[0]
    assert "Bayes (Held 2: λ = 0.1)" in drawn_columns(render(CURVES, HELD))["series"]


@pytest.mark.parametrize("palette", [LIGHT, DARK])
def test_twelve_committees_have_twelve_colours(palette):
    legend = render("committee", DEFAULT.put(Curves.committee.to(tuple(range(3, 27, 2))))).legend
    assert len({palette[mark.colour] for mark in legend}) == len(legend) == 14


def test_sizes_and_typed_words():
    plot = replace(render(CURVES, DEFAULT), title=r"$5 <b>&</b> $\alpha")
    assert Image.open(io.BytesIO(page([plot], PageLayout(SLIDE), "png"))).size == (1920, 1080)
    assert {plot.title, plot.caption} <= set(words(page([plot], PageLayout(SLIDE), "svg")))
    pair = words(side_by_side([plot, plot], Size(7, 3), "svg"))
    assert pair.count(plot.title) == 2 and not any("error falls" in each for each in pair)
    assert b"/MediaBox [ 0 0 504 216 ]" in side_by_side([plot], Size(7, 3), "pdf")


@pytest.mark.parametrize("size", [SLIDE, COLUMN])
@pytest.mark.parametrize("scene", [CURVES, "version-space"])
def test_nothing_leaves_the_page(scene, size):
    lab = showing(HELD, scene)
    plots = [render(view.name, lab) for view in visible_views(lab)]
    layout = page_layout(lab, visible_views(lab), size)
    layout = layout.stacked(plots) if size is COLUMN else layout
    with page_style(plots, layout):
        figure = Page([plots], layout).figure(plots)
        figure.savefig(io.BytesIO())
        ink, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    assert min(ink.x0, ink.y0, width - ink.x1, height - ink.y1) >= 0


def test_frames_are_capped_and_their_axes_hold_still():
    assert steps(0, 5) == [0, 1, 2, 3, 4, 5]
    many = steps(0, 500)
    assert len(many) == 60 and many[:3] == [0, 1, 2] and many[-1] == 500 and min(np.diff(many)) > 0
    plot = render(CURVES, DEFAULT)
    taller = replace(plot, y=replace(plot.y, high=2), caption="Long words. " * 40)
    frames = on_same_axes([[taller], [plot]])
    with page_style([plot], PageLayout(SLIDE)):
        sheet = Page(frames, PageLayout(SLIDE))
        one, other = (sheet.figure(plots).axes[0] for plots in frames)
    assert one.get_ylim() == other.get_ylim() == (0, 2)
    assert one.get_position().bounds == other.get_position().bounds


def test_a_gif_from_the_command_line(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("app.scenes.scene_export.MAX_FRAMES", 4)
    path = tmp_path / "x.gif"
    assert main(["plot", "teacher", "-o", str(path)]) == 0
    with Image.open(path) as image:
        assert image.n_frames == 4 and image.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    assert main(["plot", "free-entropy", "-o", str(path)]) == 2
    assert "makes no GIF" in capsys.readouterr().err


def test_a_font_of_boxes_is_passed_over(monkeypatch):
    ours = Path(matplotlib.get_data_path(), "fonts", "ttf")
    boxes = SimpleNamespace(family_name=".LastResort", scalable=True, style_name="Regular")
    boxes.fname, boxes.get_charmap = ours / "cmr10.ttf", lambda: {ord("ⓐ"): 1}
    first, real = "/.sans.otf", fonts.FT2Font  # a name that sorts before the other
    monkeypatch.setattr(fonts, "FT2Font", lambda path: boxes if path == first else real(path))
    installed = [first, str(ours / "STIXGeneral.ttf")]
    monkeypatch.setattr(fonts.font_manager, "findSystemFonts", lambda: installed)
    assert fonts.families_for.__wrapped__(frozenset("ⓐ")) == ([fonts.BASE, "STIXGeneral"], True)


def test_a_long_legend_stays_clear_of_the_caption():
    plots = [render(CURVES, DEFAULT.put(Curves.committee.to(tuple(range(3, 51, 2)))))]
    with page_style(plots, layout := PageLayout(Size(10.67, None, 14))):
        figure = Page([plots], layout).figure(plots)
        figure.savefig(io.BytesIO())
        boxes = [text.get_window_extent() for text in figure.texts]
        assert figure.legends[0].get_window_extent().count_overlaps(boxes) == 0


def test_a_picture_cuts_a_very_long_axis_label():
    plot = render(CURVES, DEFAULT)
    plot = replace(plot, x=replace(plot.x, label="long " * 100))
    assert "long " * 12 + "lon…" in words(picture(plot, "svg"))


@pytest.mark.parametrize("screen_only", [True, False])
def test_a_handle_is_printed_unless_it_is_for_the_screen_only(screen_only):
    empty = Plot("", Axis("", 0, 1), Axis("", 0, 1), ())
    marks = tuple(handle("truth", "ink", 0.5, 0.5, screen_only=screen_only))
    assert (picture(replace(empty, marks=marks), "svg") == picture(empty, "svg")) == screen_only

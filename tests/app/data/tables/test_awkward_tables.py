"""Tables that are stacked, skewed, long in their digits or rows, or in another format."""

import io
import json
import zipfile
from contextlib import suppress
from dataclasses import replace

import numpy as np
import openpyxl
import pytest

from app import cli
from app.data import table_points
from app.data.tables import TooManyPoints, extract, parse_sheet, pasted_points, read_sheet
from app.errors import LabError
from app.files import labfile
from app.model.lab import DEFAULT, Shared
from app.plotting.layout import PageLayout, Size
from app.plotting.marks import Note
from app.plotting.page import Page, page_style, picture
from app.plotting.plot import Axis, Plot
from app.plotting.points import point_marks, square_axes
from app.plotting.stacked_points import describe_stack
from app.plotting.ticks import ticks
from app.topics.line_learner.units import in_words, line_columns
from installer import ROOT
from numerics.line.lines import inputs_of

AWKWARD = ROOT / "tests" / "data" / "awkward"
BOTH = True, True


def sample_of(name):
    return extract(read_sheet(AWKWARD / name))


def lab_of(sample, logs=table_points.LINEAR):
    return DEFAULT.put(Shared.points.to(table_points.imported(sample, 1, logs)))


def plot_of(lab, **options):
    return Plot("", *square_axes(lab), tuple(point_marks(lab, **options)), square=True)


def notes(plot):
    return [mark.text for mark in plot.marks if isinstance(mark, Note)]


def test_a_stack_shows_both_counts_but_no_hidden_class():
    lab = lab_of(sample_of("stacked.csv"))
    assert notes(plot_of(lab)) == ["pass ×5\nfail ×1"]
    assert "pass ×5" in picture(plot_of(lab), "svg").decode()
    hiding = plot_of(lab, seen=np.arange(6), hide_unseen=True)
    assert notes(hiding) == ["pass ×2\nunseen ×4"]
    assert describe_stack(hiding, lab.points, 0.5, 0.5)[1:] == ["4 points unseen"]
    assert notes(plot_of(lab_of(sample_of("skewed.csv")))) == []


def test_a_pasted_point_joins_the_stack_and_many_stacks_go_unwritten():
    points = lab_of(sample_of("skewed.csv"), BOTH).points
    points = table_points.pasted(points, pasted_points("60,1300,big", "small", "big"))
    assert notes(plot_of(DEFAULT.put(Shared.points.to(points)))) == ["×2"]
    text = "x,y,label\n0,0,b\n" + "".join(f"{n},{n},a\n" * 2 for n in range(99))
    assert notes(plot_of(lab_of(extract(parse_sheet(text))))) == ["a ×2\nb ×1"]


def test_a_log_scale_is_offered_only_where_points_pile_up():
    assert table_points.piled_up(sample_of("skewed.csv")) == BOTH
    for name in ("units.csv", "stacked.csv", "long-ticks.csv", "../baseline.csv"):
        assert table_points.piled_up(sample_of(name)) == table_points.LINEAR
    skewed = sample_of("skewed.csv")
    with_zero = replace(skewed, x=skewed.x - 0.1)
    assert table_points.piled_up(with_zero) == (False, True)
    with pytest.raises(LabError, match="“body_kg” holds 0, but a logarithmic"):
        lab_of(with_zero, BOTH)


def test_a_log_scale_keeps_the_tables_units():
    sample = sample_of("skewed.csv")
    lab = lab_of(sample, (True, False))
    axis, points = square_axes(lab)[0], lab.points
    assert axis.in_units(points.x) == pytest.approx(sample.x)
    assert [text for _, text in ticks(axis, 7)] == ["0.1", "1", "10", "100", "1000"]
    wider = table_points.retyped(points, 0, 0, 1e-6)
    assert wider.x_scale.log and wider.x.min() > 0
    assert wider.x_scale.to_units(wider.x) == pytest.approx([1e-6, *sample.x[1:]])
    with pytest.raises(LabError, match="logarithmic, so it cannot show 0"):
        table_points.pasted(points, pasted_points("0,1,big", "big", "small"))


def test_a_line_on_a_log_scale_is_in_logarithms():
    sample = sample_of("skewed.csv")
    points = lab_of(sample, (True, False)).points
    names = {"body_kg": sample.x, "brain_g": sample.y, "log": np.log10}
    for w in np.random.default_rng(0).normal(size=(30, 3)):
        expected = inputs_of(points.x, points.y) @ w > 0
        across, up, threshold = line_columns(points, w).values()
        assert np.array_equal(across * np.log10(sample.x) + up * sample.y > threshold, expected)
        formula = in_words(points, w).partition(" where ")[2]
        formula = formula.translate(str.maketrans("−·", "-*", "₁₀"))
        assert np.array_equal(eval(formula, names), expected)


def test_only_a_log_axis_is_saved_with_a_fourth_entry():
    lab = lab_of(sample_of("skewed.csv"), (True, False))
    assert labfile.loads(labfile.dumps(lab), "a").points == lab.points
    saved = json.loads(labfile.dumps(lab))
    assert saved["points"]["x_axis"][3:] == ["log10"] and len(saved["points"]["y_axis"]) == 3
    for axis in (["x", 0, 1, "ln"], ["x", 0, 400, "log10"], ["x", 0, 1e-50, "log10"]):
        saved["points"]["x_axis"] = axis
        with pytest.raises(LabError, match="x_axis must be"):
            labfile.loads(json.dumps(saved).encode(), "a")


@pytest.mark.parametrize("most", [2, 4, 7])
@pytest.mark.parametrize(
    ("units", "log"),
    [((1.7e12, 1.7e12 + 2), False), ((-1e15 - 9, -1e15), False)]
    + [(units, True) for units in [(0.31, 0.32), (0.1, 1.2), (-111, 111), (6, 6 + 2e-12)]],
)
def test_ticks_are_distinct_and_true(units, log, most):
    axis = Axis("", 0, 1, units=units, log_units=log)
    marks = ticks(axis, most)
    assert len({text for _, text in marks}) == len(marks) >= 1 + log
    for at, text in marks:
        if "10" not in text or text.isascii():
            assert float(text.replace("−", "-")) == pytest.approx(axis.in_units(at), rel=1e-13)


def test_long_ticks_do_not_touch_in_an_export():
    plots, layout = [plot_of(lab_of(sample_of("long-ticks.csv")))], PageLayout(Size(8, None, 14))
    with page_style(plots, layout):
        figure = Page([plots], layout).figure(plots)
        figure.savefig(io.BytesIO())
        boxes = [label.get_window_extent() for label in figure.axes[0].get_xticklabels()]
    assert len(boxes) > 1 and all(box.count_overlaps(boxes) == 1 for box in boxes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((AWKWARD / "sparse.libsvm").read_text(), "LIBSVM"),
        ((AWKWARD / "dates.csv").read_text(), "Line 2: “2024-03-01T10:00:00Z” is a date"),
        ("x,y,label\n1/3/2024,1,0\n2/3/2024,2,1\n", "“1/3/2024” is a date"),
    ],
)
def test_a_refusal_names_the_cause(text, message):
    with pytest.raises(LabError, match=message):
        extract(parse_sheet(text))


def test_a_sample_is_seeded_spans_the_table_and_keeps_a_rare_class():
    sheet = parse_sheet("x,y,label\n" + "".join(f"{n},1,a\n" for n in range(20_000)) + "0,2,b\n")
    with pytest.raises(TooManyPoints):
        extract(sheet)
    one, again, other = (extract(sheet, seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(one.x, again.x) and not np.array_equal(one.x, other.x)
    for sample in (one, other):
        assert len(sample.x) == 5000 and sample.positive == "b"
        assert sample.x.mean() == pytest.approx(10_000, abs=300)
    assert "from 20,001 rows" in one.summary()


def test_the_flags(tmp_path, capsys):
    def run(path, *flags):
        with suppress(SystemExit):
            cli.main(["run", "line-points", "--points", str(path), *flags])
        return capsys.readouterr()

    (long := tmp_path / "long.csv").write_text("1,2,a\n2,1,b\n" * 3000)
    assert "--sample" in run(long).err
    assert len(run(long, "--sample").out.splitlines()) == 5001
    assert "--log-scale x,y" in run(AWKWARD / "skewed.csv").err
    assert "“brain_g” is logarithmic" in run(AWKWARD / "skewed.csv", "--log-scale", "y").err
    assert "accepts x, y or x,y" in run(long, "--log-scale", "z").err


def test_a_strict_workbook(tmp_path):
    book, usual = openpyxl.Workbook(), io.BytesIO()
    for row in (["x", "y", "label"], [1, 2, "a"], [3, 1, "b"]):
        book.active.append(row)
    book.save(usual)
    with zipfile.ZipFile(usual) as source, zipfile.ZipFile(tmp_path / "s.xlsx", "w") as strict:
        for name in source.namelist():
            text = (
                source.read(name).decode().replace("<workbook ", '<workbook conformance="strict" ')
            )
            for part in ("spreadsheetml", "officeDocument", "drawingml"):
                text = text.replace(
                    f"schemas.openxmlformats.org/{part}/2006", f"purl.oclc.org/ooxml/{part}"
                )
            strict.writestr(name, text)
    assert list(extract(read_sheet(tmp_path / "s.xlsx")).x) == [1, 3]

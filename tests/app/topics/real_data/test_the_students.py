"""The mean student's weights, applied by hand, and how rows and their names are shown."""

import csv
import io

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter

from app import RESOURCES
from app.cli import main
from app.cli.reproduce import arguments_for
from app.model.table import Table
from app.plotting import export
from app.plotting.columns import csv_text, window_columns
from app.plotting.marks import Note, Shade
from app.scenes.navigation import showing_view
from app.scenes.render import render
from app.topics.real_data.square_images import square_image_of
from app.topics.real_data.the_students import VIEW
from app.topics.real_data.training import STUDENTS
from tests.app.topics.real_data.test_experiment import lab_of, own


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def is_positive(row, exported):
    """As the manual says to do it, with nothing but the two files."""
    *weights, threshold = exported
    assert threshold["feature"] == "threshold"
    total = 0
    for each in weights:
        column, _, word = each["feature"].partition(" = ")
        cell = "" if row[column] == "NA" else row[column]
        value = (cell or "missing") == word if word else float(cell or each["fill"])
        total += float(each["weight"]) * value
    return total > float(threshold["weight"])


def test_the_command_gives_weights_that_classify_the_raw_rows(data, tmp_path):
    table = data / "weights-units.csv"
    output = tmp_path / "weights.csv"
    options = ["--table", str(table), "--positive", "heavy", "--m", "12", "-o", str(output)]
    main(["run", "real-weights", *options])
    rows = rows_of(table.read_text())
    answers = [is_positive(row, rows_of(output.read_text())) for row in rows]
    assert answers == [row["kind"] == "heavy" for row in rows]


def test_the_command_trains_on_all_rows_unless_told_otherwise(capsys):
    main(["run", "real-weights", "--table", "iris"])
    assert (
        "Trained on 100 of the 100 rows, with “virginica” as positive against “versicolor”"
        in capsys.readouterr().err
    )
    main(["run", "real-weights", "--table", "iris", "--set", "real.examples=7"])
    assert "Trained on 7 of the 100 rows" in capsys.readouterr().err


@pytest.mark.parametrize("examples", [10, None])
def test_a_copied_command_gives_the_weights_of_the_window(examples, capsys):
    lab = showing_view(lab_of(table="iris", examples=examples), VIEW)
    main(arguments_for("real-students", lab)[:-2])  # without the picture's file
    assert rows_of(capsys.readouterr().out) == rows_of(csv_text(STUDENTS.final(lab).columns))


@pytest.mark.parametrize("examples", [4, 20])
def test_with_words_and_gaps_the_export_answers_as_the_mean_student_does(examples):
    lab = lab_of(table="penguins", examples=examples)
    exported = rows_of(csv_text(window_columns(render("real-students", lab))))
    students = STUDENTS.final(lab)
    data = students.data
    inputs = data.encoding.inputs(data.selection.table.values[data.rows])
    rows = rows_of((RESOURCES / "data" / "penguins.csv").read_text())
    answers = [is_positive(rows[row], exported) for row in data.rows]
    assert answers == (inputs @ students.weights.mean(axis=0) > 0).tolist()
    assert 0 < sum(answers) < len(answers)
    assert "sex = missing" in [each["feature"] for each in exported]


def test_the_roc_curve_is_that_of_the_students_own_votes():
    lab = lab_of(table="penguins", examples=4)
    students = STUDENTS.final(lab)
    data = students.data
    inputs = data.encoding.inputs(data.selection.table.values[data.rows[students.test]])
    votes = np.sum(inputs @ students.weights.T > 0, axis=1)
    truth = data.labels[students.test] > 0
    expected = {
        (np.mean(votes[~truth] >= least), np.mean(votes[truth] >= least))
        for least in range(len(students.weights) + 2)
    }
    _, x, y = render("real-roc", lab).columns.values()
    assert sorted(zip(x, y, strict=True)) == sorted(expected)


def test_names_and_words_stay_text():
    rng = np.random.default_rng(0)
    values = np.column_stack([rng.normal(size=30), rng.integers(2, size=30)])
    words = (), ("=1+1", "$x^$")
    table = Table("t", ("<b>", "=2+2"), "$a$", ("$_$", "@b"), values, np.arange(30) % 2, words)
    lab = own(table, examples=4)
    for view, texts in {
        "real-students": {"<b>", "=2+2 = =1+1", "=2+2 = $x^$"},
        "real-divided": {"<b>", "=2+2", "$a$", "=1+1", "$x^$"},
        "real-confusion": {"Truly\n$_$"},
        "real-roc": set(),
    }.items():
        plot = render(view, lab)
        assert texts <= {mark.text for mark in plot.marks if isinstance(mark, Note)}
        assert export.encode(plot, "svg")  # as formulas, these could not be typeset
        cells = np.ravel(list(csv.reader(io.StringIO(csv_text(window_columns(plot))))))
        assert not any(cell.startswith(("=", "@")) for cell in cells)


def table_of(values, names):
    return Table("t", tuple(names), "class", ("a", "b"), values, np.arange(len(values)) % 2)


IMAGES = gaussian_filter(np.random.default_rng(0).random((40, 28, 28)), (0, 1.5, 1.5))


@pytest.mark.parametrize(
    "name", [lambda n: f"pixel{n + 1}", lambda n: f"{n // 28 + 1}x{n % 28 + 1}"]
)
@pytest.mark.parametrize("kept", [range(784), range(12, 720)])
def test_square_images_are_recognised_even_without_their_blank_pixels(name, kept):
    table = table_of(IMAGES.reshape(40, -1)[:, kept], map(name, kept))
    image = square_image_of(table)
    assert (image.side, image.places.tolist()) == (28, list(kept))
    assert table.pixel_places is None  # which would change how the features are scaled


def test_square_images_are_drawn_the_right_way_up():
    images = IMAGES[:, :10, :10]
    table = table_of(images.reshape(40, -1), (f"column {n + 2}" for n in range(100)))
    plot = render("real-divided", own(table, examples=2))
    first = next(mark for mark in plot.marks if isinstance(mark, Shade))
    expected = (images[plot.columns["example"][0] - 1] - images.min()) / np.ptp(images)
    assert first.values[::-1] == pytest.approx(expected)


def test_a_hundred_measurements_or_a_spectrum_are_no_picture():
    noise = np.random.default_rng(0).normal(size=(60, 100))
    for values in (noise, noise.cumsum(axis=1), noise + 3 * noise[:, :1]):
        assert square_image_of(table_of(values, (f"V{n}" for n in range(100)))) is None

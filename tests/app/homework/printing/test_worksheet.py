"""Worksheets, keys and answers, read back with another library."""

import csv
import io
import json
import re

import pytest
from pypdf import PdfReader
from pypdf.generic import NullObject

from app import cli, lessons
from app.homework.printing import practice_answers, worksheet
from app.homework.printing.pages import drawn
from app.homework.printing.solving import Solver
from app.lessons.stored_answers.progress import Progress
from app.lessons.stored_answers.sheets import Answer
from app.model.lab import Shared
from app.scenes.figures import figures

HOMEWORK = """
version = 2
title = "Homework"

[[step]]
title = "Covered"
plots = ["learning-curves"]
vary.noise = [0.1, 0.2]
ask = 'How large is $\\delta$ at the noise {noise}?'
right = "error"
within = 0.01
explain = "SECRET: it is {error:.4f}."
formula = '\\broken{SECRET}'
try = "SECRET"
numbers.error = "delta_gibbs of learning-curves with curves.alpha=2"

[[step]]
title = "Goes on"
continue = true
vary.noise = [0.1, 0.2]
reveal = { view.scene = "committee" }
ask = "Which is *better*?"
choices = ["Gibbs", "Bayes"]
right = 2
explain = "SECRET"

[[step]]
title = "To be read"
figure = "FIGURE"
in_sight = true
ask = "Describe it."
words = true
explain = "SECRET"
"""


@pytest.fixture
def path(tmp_path):
    figure = next(name for name, each in figures().items() if each.view.name == "y-density")
    made = tmp_path / "homework.toml"
    made.write_text(HOMEWORK.replace("FIGURE", figure), encoding="utf-8")
    return made


def text_of(reader):
    return " ".join(" ".join(page.extract_text() for page in reader.pages).split())


def printed(path, *options):
    output = path.with_suffix(".pdf")
    assert cli.main(["worksheet", str(path), "-o", str(output), *options]) == 0
    return PdfReader(io.BytesIO(output.read_bytes()))


def plots_in(reader):
    """A tagged PDF describes each row of plots."""

    def count(part):
        part = part.get_object()
        if isinstance(part, list):
            return sum(map(count, part))
        return (
            ("/Alt" in part) + count(part.get("/K", NullObject())) if isinstance(part, dict) else 0
        )

    return count(reader.root_object["/StructTreeRoot"])


def test_the_key_has_the_variants_number_and_the_sheet_has_not(path, capsys):
    cli.main(["run", "learning-curves", "--alpha", "2", "--noise", "0.2"])
    error = float(next(csv.DictReader(io.StringIO(capsys.readouterr().out)))["delta_gibbs"])
    key = printed(path, "--variant", "2", "--key")
    for part in (f"it is {error:.4f}", f"{error:.3g} ± 0.01", "☒ B. Bayes", r"\broken{SECRET}"):
        assert part in text_of(key)
    assert all("Answer key" in page.extract_text() for page in key.pages)
    sheet = printed(path, "--variant", "2")
    text = text_of(sheet) + str(sheet.metadata)
    assert all(part in text for part in ("Variant 2", "Name:", "noise 0.2?", "☐ B.", "Page 1"))
    assert not any(part in text for part in ("SECRET", "☒", "±"))
    assert f"{error:.3g}" not in text
    assert plots_in(sheet) == 1
    assert "Step 2 is printed without a plot that would answer step 1." in capsys.readouterr().err


def test_a_sheets_plots_have_no_words_about_them_and_no_hidden_curve(path):
    lesson = lessons.load(path)
    whole = worksheet.key(lesson, Solver()).sections[2].plots[0]
    assert whole.caption.startswith("Perceptron paper, figure 5.")
    hidden = whole.legend[0].name
    more = f'set.view.hidden = ["y-density:{hidden}"]\n'
    path.write_text(path.read_text("utf-8") + more, "utf-8")
    (plot,) = worksheet.sheet(lessons.load(path), Solver()).sections[2].plots
    assert (plot.caption, plot.values, plot.notice) == ("", (), "")
    assert {mark.name for mark in plot.marks} == {mark.name for mark in whole.marks} - {hidden}


def test_the_lecturer_is_told_of_what_cannot_be_left_out(tmp_path):
    number = 'numbers.q = "q of learning-curves"\n'
    (path := tmp_path / "a.toml").write_text(
        f'version = 2\n[[step]]\nask = "?"\nexplain = "{{q}}"\n{number}'
        f'[[step]]\nask = "Why {{q:.1f}}?"\nin_sight = true\n{number}'
        '[[step]]\nexplain = "Note this."\nset.view.scene = "committee"\n'
    )
    paper = worksheet.sheet(lessons.load(path), Solver())
    assert [warning[:19] for warning in paper.warnings] == [
        "Step 2 is read from",
        "Step 2 quotes a num",
        "Step 3 asks nothing",
    ]
    assert paper.sections[1].plots and paper.sections[2].entries[0].words[0].text == "Note this."


@pytest.mark.parametrize("version", [1, 2])
def test_text_stays_text_and_on_the_page(tmp_path, version):
    odd = '<b>x</b> &amp; #read("a.toml") @b Ωμέγα Привет'
    ask = json.dumps(f"{odd} 学习 \0 $\\nonsense$ *so*")
    (path := tmp_path / "a.toml").write_text(
        f"version = {version}\ntitle = {json.dumps(odd)}\n"
        f'[[step]]\ntitle = "{"M" * 5000}"\nask = {ask}\n[[step]]\nask = "{"W" * 5000}"\n'
    )
    reader = printed(path)
    text = text_of(reader)
    assert text.count(odd) == 2
    assert (r"$\nonsense$ *so*" if version == 1 else r"\nonsense so") in text
    runs = re.findall("W{2,}", text)
    assert sum(map(len, runs)) == 5000 and max(map(len, runs)) < 50  # a W is 10.4 points wide


def test_answers_show_nothing_that_was_not_revealed(path):
    lesson = lessons.load(path)
    progress = Progress(lesson, None)

    def handed_in(index):
        work = practice_answers.work_done(lesson, progress, index, revealed=False)
        return practice_answers.answers(lesson, work, "Zoë <i>", Solver())

    progress.give(0, 0, Answer("0.9"))
    reader = PdfReader(io.BytesIO(drawn(handed_in(0)).pdf()))
    assert "Zoë <i>" in text_of(reader) and "My answer: 0.9" in text_of(reader)
    assert not re.search("Right answer|wrong|SECRET", text_of(reader)) and not plots_in(reader)

    progress.give(0, 0, Answer("0.9", committed=True))
    progress.give(0, 1, Answer("2"))
    progress.leave_lab(0, 0, left := lesson.steps[0].answer.put(Shared.noise.to(0.3)))
    paper = handed_in(1)
    assert paper.sections[0].plots[0].caption == Solver().plots(left)["learning-curves"].caption
    assert ["own changes" in str(each.remarks) for each in paper.sections[:2]] == [True, False]
    assert not any(plot.caption for plot in paper.sections[1].plots)
    text = text_of(PdfReader(io.BytesIO(drawn(paper).pdf())))
    assert "0.9 ✗ wrong" in text and text.count("Right answer") == 1 and "✓" not in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("0 -o a.pdf", "numbers 1 to"),
        ("none.toml -o a.pdf", "does not exist"),
        ("1 -o a.png", "must end in .pdf"),
        ("1 -o no/a.pdf", "does not exist"),
        ("1 -o a.pdf --variant -1", "from 0 to 9999"),
        ("1 -o a.pdf --variant 10000", "from 0 to 9999"),
    ],
)
def test_bad_input_is_named(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert cli.main(["worksheet", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err and not list(tmp_path.iterdir())

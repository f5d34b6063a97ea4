"""Each kind of answer on a sheet, in its key and in a hand-in, and how the pages are set."""

import io
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader

from app import lessons
from app.homework.printing import practice_answers, worksheet
from app.homework.printing.pages import drawn
from app.homework.printing.paper import Entry, Paper, Section
from app.homework.printing.solving import Solver
from app.lessons.on_plot.answer_marks import RIGHT, YOURS
from app.lessons.stored_answers.sheets import Answer
from app.lessons.text.markup import Span, plain, spans
from app.model.lab import Shared
from app.plotting.fonts import NO_FONT
from app.plotting.marks import Curve, floats
from app.plotting.plot import Axis, Plot

LESSON = Path(__file__).with_name("on_the_picture.toml")
FITTING_LINE = json.dumps({"set": {"line.own": [0, 0.2, 1, 0.8]}})
WRONG_LINE = json.dumps({"set": {"line.own": [0, 0.9, 1, 0.1]}})


@pytest.fixture(scope="module")
def lesson():
    return lessons.load(LESSON).for_variant(2)


@pytest.fixture(scope="module")
def solver():
    return Solver()


def names(plot):
    return {mark.name for mark in plot.visible}


def entries(section):
    return {entry.label: (plain(entry.words), entry.right) for entry in section.entries}


def pages_of(paper):
    return PdfReader(io.BytesIO(drawn(paper).pdf())).pages


def handed_in(lesson, solver, *given):
    work = [practice_answers.Work(each, None, True, each.committed) for each in given]
    return practice_answers.answers(lesson, work, "Ada", solver)


def test_the_sheet_has_plots_to_answer_on_and_none_of_the_answers(lesson, solver):
    paper = worksheet.sheet(lesson, solver)
    goal, sketch, place, *_ = paper.sections
    assert "draw" in goal.remarks[0] and "Your line's mistakes" in goal.remarks[1]
    assert "gibbs" in names(sketch.plots[0]) and "bayes" not in names(sketch.plots[0])
    assert RIGHT not in names(place.plots[0]) and "SECRET" not in str(paper)
    assert "Step 3 is answered on a plot that may answer step 2." in paper.warnings
    assert "Step 4 quotes a number from the answer to step 3." in paper.warnings


def test_a_sketch_of_a_curve_that_is_printed_above_is_warned_of(lesson, solver):
    swapped = lessons.Lesson("", (lesson.steps[2], lesson.steps[1]))
    (warning,) = worksheet.sheet(swapped, solver).warnings
    assert warning == "Step 2 asks for a sketch of a curve that is already printed."


def test_the_key_has_each_answer(lesson, solver):
    goal, sketch, place, choice, words = worksheet.key(lesson, solver).sections
    assert entries(goal)["Target"][0] == "0" and "A solution" in entries(goal)
    assert entries(goal)[""][0] == "SECRET: it makes 0 mistakes."
    assert "bayes" in names(sketch.plots[0]) and RIGHT in names(place.plots[0])
    printed = [plain(each) for each in choice.choices]
    assert printed != list(lesson.steps[3].choices) and printed[choice.ticked] == "two"
    assert entries(choice)["Answer"][0] == f"{'ABCD'[choice.ticked]}. two"
    assert [text for text, _ in entries(words).values()] == ["SECRET model", "SECRET explanation"]


def test_a_hand_in_shows_both_tries_and_counts_the_first(lesson, solver):
    paper = handed_in(
        lesson,
        solver,
        Answer(FITTING_LINE, True, first=WRONG_LINE),
        Answer("[[0, 0.1], [6, 0.5]]", True, correct=True),  # a stored verdict is not trusted
        Answer("[2, 0.24]", True),
        Answer("2", True),
        Answer("Because.", True, correct=True),
    )
    goal, sketch, place, choice, words = paper.sections
    assert plain(paper.entries[0].words) == "3 of 5 at the first try"
    assert [entry.right for entry in goal.entries[:2]] == [False, True]
    assert [plot.values[0].text.startswith("0 of") for plot in goal.plots] == [False, True]
    drawn_curve = next(mark for mark in sketch.plots[0].marks if mark.name == YOURS)
    assert np.allclose(drawn_curve.y, [0.1, 0.5]) and "bayes" in names(sketch.plots[0])
    assert {YOURS, RIGHT} <= names(place.plots[0])
    assert plain(choice.choices[choice.ticked]) == "two"
    assert entries(words)["Model answer"][0] == "SECRET model" and "myself" in words.remarks[0]


def test_a_hand_in_gives_nothing_away_before_the_last_try(lesson, solver):
    sketch = "[[0, 0.5], [6, 0.1]]"
    given = Answer(FITTING_LINE), Answer(sketch), Answer("damaged", first="[5, 0.4]")
    paper = handed_in(lesson, solver, *given, Answer("2"), Answer("Because."))
    assert [entry.right for each in paper.sections for entry in each.entries].count(None) == 5
    assert not any(word in str(paper) for word in ("SECRET", "Right answer", "a sketch that"))
    assert "bayes" not in names(paper.sections[1].plots[0])


def places_of(letters, page):
    """How far from the left each of these letters is drawn."""
    found = {}

    def note(text, matrix, text_matrix, *_):
        found.update({each: matrix[4] + text_matrix[4] for each in letters if each in text})

    page.extract_text(visitor_text=note)
    return [found[each] for each in letters]


def test_hebrew_and_arabic_run_from_the_right_and_can_be_selected():
    lines = [Entry(spans(text)) for text in ("א **ב**", "د **ر**", "Q **Z**")]
    paper = Paper("Key", "", 0, [Section("", entries=lines)], name="שרה")
    (page,) = pages_of(paper)
    for letters, from_the_right in (("אב", True), ("در", True), ("QZ", False)):
        first, second = places_of(letters, page)
        assert (first > second, first > 400) == (from_the_right, from_the_right)
    assert "שרה" in page.extract_text() and NO_FONT not in page.extract_text()


def test_a_character_that_no_font_has_is_reported(monkeypatch):
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", list)
    pages = drawn(Paper("Key", "", 0, [], name="ᏣᎳᎩ"))
    assert "no installed font" in pages.font_warning
    assert NO_FONT in PdfReader(io.BytesIO(pages.pdf())).pages[0].extract_text()


def test_plots_shrink_to_share_a_page_and_a_long_text_runs_on():
    line = Curve("line", "ink", floats(0, 1), floats(0, 1))
    plot = Plot("Plot", Axis("x", 0, 1), Axis("y", 0, 1), (line,))
    step = Section("Step", [Span("Why?")], lines=3, plots=[plot], large_plots=True)
    assert len(pages_of(Paper("Sheet", "Title", 0, [step, step]))) == 1
    long = Section("Long", [Span("word " * 2000)], plots=[plot])
    text = "".join(page.extract_text() for page in pages_of(Paper("Sheet", "", 0, [long, step])))
    assert (text.count("word"), text.count("Plot")) == (2000, 2)


def test_the_key_finds_a_solution_that_the_lesson_does_not_give(lesson, solver):
    step = replace(lesson.steps[0], answer=lesson.steps[0].question)
    (goal,) = worksheet.key(lessons.Lesson("", (step,)), solver).sections
    assert "A solution" in entries(goal) and goal.plots[0].values[0].text.startswith("0 of")


def test_a_key_without_a_solution_still_has_whole_sentences(lesson, solver):
    step = lesson.steps[0]
    step = replace(step, response=replace(step.response, at_most=-1))
    (goal,) = worksheet.key(lessons.Lesson("", (step,)), solver).sections
    assert entries(goal)[""][0] == "SECRET: it makes (the student’s result) mistakes."


def test_a_curve_much_like_an_earlier_answer_is_warned_of(lesson, solver):
    def warnings(noise):
        sketch, place = lesson.steps[1:3]
        later = replace(place, question=place.question.put(Shared.noise.to(noise)))
        return worksheet.sheet(lessons.Lesson("", (sketch, later)), solver).warnings

    warning = "Step 2 shows a curve much like the answer to step 1."
    assert warning in warnings(lesson.steps[1].answer.noise + 0.005)
    assert warning not in warnings(0.4)

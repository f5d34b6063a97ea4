"""What a class's plots show, and what each student gets back."""

import re
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from pypdf import PdfReader

from app import lessons
from app.errors import LabError
from app.homework.marking.class_marking import Marking
from app.homework.marking.class_plots import class_plots
from app.homework.marking.class_results import class_results
from app.homework.marking.collecting import Received
from app.homework.marking.feedback import feedback_papers
from app.homework.marking.feedback_files import feedback_name, write_feedback
from app.homework.printing.hand_in_paper import hand_in_of
from app.lessons.answer_marking import StepMarker
from app.lessons.on_plot.answer_marks import RIGHT, YOURS
from app.lessons.text.markup import plain
from app.plotting.export import encode
from app.plotting.marks import Note
from tests.app.homework.hand_ins import quick_pdf

LESSON = Path(__file__).with_name("for_feedback.toml")
# The name, the number, and the answers. "error" and "bayes" stand for the variant's own numbers.
CLASS = [
    ("Ada Quill", "00123", "1", "error", "[2, 0.2]", "aardvark {error} $x$"),
    ("Bo Vexley", "../B 77", "2", "bayes", "[0.5, 0.2]", "buffalo"),
    ("../Cy Zorn", "con", "2", "bayes", "", "cheetah"),
    ("Di Yarrow", "d4004", "3", "dingo", "damaged", ""),
    ("Ed Wombat", "e5005", "", "0.9", "[0.4, 0.2]", "emu"),
]


def marked(lesson, *hand_ins):
    marking = Marking(lesson)
    list(marking.add([Received(f"{each.name}.pdf", each) for each in hand_ins]))
    return marking


@pytest.fixture(scope="module")
def lesson():
    return lessons.load(LESSON)


@pytest.fixture(scope="module")
def marking(lesson):
    blank = marked(lesson, *(hand_in_of(lesson, *each[:2], [""] * 4) for each in CLASS))
    variants = {row.name: row.variant for row in blank.rows}
    hand_ins = []
    for name, number, *answers in CLASS:
        choice, estimate, *_ = lesson.for_variant(variants[name]).steps
        as_shown = {str(n): str(place) for place, (n, _) in enumerate(choice.shown_choices, 1)}
        answers[0] = as_shown.get(answers[0], "")
        values = StepMarker(estimate).values
        answers[1] = str(values.get(answers[1], answers[1]))
        hand_ins.append(hand_in_of(lesson, name, number, answers))
    marking = marked(lesson, *hand_ins)
    keys = {row.name: row.key for row in marking.rows}
    marking.give(keys["Ada Quill"], 3, 3)
    marking.give(keys["Bo Vexley"], 3, 1)
    marking.give(keys["Ed Wombat"], 2, 1)
    return marking


def test_answers_are_grouped_across_variants_and_overrules_count(marking):
    results = class_results(marking)
    assert [[group[:2] for group in result.groups] for result in results] == [
        [
            ("Right: Turn towards x", 1),
            ("It is (1-2λ)^2", 2),
            ("It is … (choice 3 as written)", 1),
            ("No answer", 1),
        ],
        [
            ("Right", 1),
            ("“That is the error of Bayes.”", 2),
            ("Too high", 1),
            ("Other wrong answers", 1),
        ],
        [("Right", 2), ("Too far left", 1), ("Other wrong answers", 1), ("No answer", 1)],
        [("Full points", 1), ("Some of the points", 1), ("No answer", 1)],
    ]
    assert [result.share_right for result in results] == [1 / 5, 1 / 5, 2 / 5, 1 / 3]


def test_the_plots_show_the_shares_and_nothing_of_any_student(marking):
    plots = class_plots(marking)
    bars = [mark.x.max() for mark in plots[0].marks if mark.name.startswith("bar")]
    assert bars == [1 / 5, 1 / 5, 2 / 5, 1 / 3]
    words = [mark.text for plot in plots for mark in plot.marks if isinstance(mark, Note)]
    words += [f"{plot.title} {plot.caption} {encode(plot, 'csv').decode()}" for plot in plots]
    assert "40% (2)" in words
    assert not re.search("Quill|Vexley|00123|aardvark|buffalo|dingo|damaged", " ".join(words))


def test_feedback_has_the_marks_and_the_variants_own_hint_and_explanation(marking):
    papers = {row.name: (row, paper) for row, paper in feedback_papers(marking)}

    def said(name, place):
        return {each.label: plain(each.words) for each in papers[name][1].sections[place].entries}

    row, paper = papers["Bo Vexley"]
    error = StepMarker(marking.lesson.for_variant(row.variant).steps[1]).values["error"]
    assert said("Bo Vexley", 1)["Explanation"] == f"It comes to {error:.4f}."
    assert said("Bo Vexley", 1)["Hint"].startswith("That is the error of Bayes.")
    assert plain(paper.entries[-1].words) == "1 of 7"
    assert {YOURS, RIGHT} <= {mark.name for mark in paper.sections[2].plots[0].marks}
    assert said("Ed Wombat", 2)["Points"] == "1 of 1. Your lecturer changed this from 0."
    assert said("Ed Wombat", 3)["Points"] == "not yet marked, of 3"
    assert said("Ada Quill", 3)["Your answer"] == "aardvark {error} $x$"


def test_one_students_file_holds_nothing_of_anothers(marking, tmp_path):
    paths = list(write_feedback(marking, tmp_path / "out"))
    assert sorted(paths) == sorted(tmp_path.rglob("*.pdf")) and len(paths) == len(CLASS)
    own = {name: {name[-4:], words} - {""} for name, *_, words in CLASS}
    for row in marking.rows:
        pdf = PdfReader(tmp_path / "out" / feedback_name(row.key))
        text = " ".join([str(pdf.metadata), *(page.extract_text() for page in pdf.pages)])
        assert {word for words in own.values() for word in words if word in text} == own[row.name]
        assert not pdf.attachments


def test_two_names_under_one_number_get_no_feedback_until_one_is_chosen(lesson):
    first = hand_in_of(lesson, "Ada", "7", ["1", "", "", "aardvark"])
    second = replace(first, name="Bo", answers=("2", "", "", ""), time=first.time + timedelta(1))
    marking = marked(lesson, first, second)
    ((row, paper),) = feedback_papers(marking)
    assert not paper.sections and paper.name is None
    marking.choose(row.key, row.hand_ins[0])
    ((_, paper),) = feedback_papers(marking)
    assert paper.name == "Ada" and len(paper.sections) == 4


def test_file_names_are_safe_and_distinct_where_case_is_ignored():
    keys = ["00123", "123", "a/b", "a\\b", "a-b", "A-b", "..", "nul", "é", "\ud800", "9" * 300]
    keys += ["9" * 301, feedback_name("a/b")[9:-4]]
    names = [feedback_name(key) for key in keys]
    assert names[0] == "feedback-00123.pdf"
    assert len(set(names)) == len(keys)
    assert all(re.fullmatch(r"feedback-[a-z0-9_-]{1,60}\.pdf", name) for name in names)


def test_earlier_feedback_is_replaced_but_a_hand_in_is_not(lesson, tmp_path):
    hand_in = hand_in_of(lesson, "Ada", "7", [""] * 4)
    marking = marked(lesson, hand_in)
    (path,) = write_feedback(marking, tmp_path)
    assert list(write_feedback(marking, tmp_path)) == [path]
    content = quick_pdf(hand_in)
    path.write_bytes(content)
    with pytest.raises(LabError, match="Choose an empty folder"):
        list(write_feedback(marking, tmp_path))
    assert path.read_bytes() == content

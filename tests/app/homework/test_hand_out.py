"""The students' copy asks what the lesson asks, and holds nothing more."""

import hashlib
import tomllib
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from app import RESOURCES, lessons
from app.cli import main
from app.errors import LabError
from app.homework.hand_out import hand_out, warnings_of
from app.homework.printing import worksheet
from app.homework.printing.solving import Solver, asked
from app.lessons.answer_marking import StepMarker
from app.lessons.editing.edited_lesson import EditedLesson
from app.lessons.files import saving
from app.lessons.files.students_copy import answer_as_written
from app.lessons.fingerprints import fingerprints_of
from app.lessons.privacy import without_unused_data
from app.lessons.stored_answers.student_numbers import checked_number, variant_of
from app.lessons.text import markup
from app.lessons.text.recipes import computed, parse_recipes
from app.model.lab import DEFAULT

DATA = Path(__file__).parents[2] / "data"
OLD = [
    DATA / "lessons-1" / "1-elimination.toml",
    DATA / "lessons-2" / "hw-week1.toml",
    RESOURCES / "lessons-2" / "overlap.toml",
]
KEYS_OF_A_QUESTION = {
    *("id", "title", "fingerprint", "points", "takes", "ask", "choices", "covered", "lab"),
    *("variant", "allowance", "relative", "percent", "may_set", "may_add"),
    *("on", "axes", "among", "curve"),
}
LESSON = """
version = 3
title = "Noise"
variants = 4
learnt = ["SECRET"]

[[step]]
ask = "Which is better at the noise {noise}?"
set = { view.scene = "learning-curves", noise = 0.1 }
reveal.alpha = 3.21
vary.noise = [0.1, 0.2]
choices = ["Bayes", "Gibbs", "Neither"]
right = 1
same_answer = true
points = 2.5
hint = "SECRET"
explain = "SECRET {q}"
numbers.q = "q of learning-curves with curves.alpha=2"

[[step]]
set.view.scene = "learning-curves"
ask = "The overlap is {q}. What is it in per cent?"
right = 0.4567
within = 0.01
numbers.q = "q of learning-curves with curves.alpha=2"

[[step]]
set.view.scene = "own-line"
ask = "Make few mistakes."
goal = "mistakes of own-line"
may_set = ["line.own"]
at_most = 7654

[[step]]
explain = "SECRET"
"""


@pytest.fixture
def loaded(tmp_path):
    def load(text):
        path = tmp_path / "lesson.toml"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return lessons.load(path)

    return load


@pytest.mark.parametrize("path", [*lessons.BUILT_IN, *OLD], ids=lambda path: path.stem)
def test_a_copy_shows_the_same_questions_and_has_no_key_that_holds_an_answer(path, loaded):
    lesson = replace(lessons.load(path), variant_count=2)
    solver = Solver()
    content = hand_out(lesson, solver)
    document = tomllib.loads(content.decode())
    assert not document.keys() & {"learnt", "vary"}
    for table in document["step"]:
        assert set(table).union(*table["variant"]) <= KEYS_OF_A_QUESTION
    copy = loaded(content)
    assert fingerprints_of(copy.for_variant(2)) == fingerprints_of(lesson)
    for step, given in zip(lesson.for_variant(2).steps, copy.for_variant(2).steps, strict=True):
        if not step.ask:
            continue
        texts = " ".join([step.ask, *step.choices])
        quoted = dict(step.recipes_for(name for name in step.numbers if f"{{{name}" in texts))
        shown = asked(1, step, computed(parse_recipes(quoted, step.answer), solver))
        assert asked(1, given, {}) == shown
        assert type(given.response) is type(step.response)
        assert (given.covered, given.points) == (step.covered, step.points)
        alone = without_unused_data(replace(step, answer=step.question, recipes=(), response=None))
        assert given.question in (step.question, alone.question)


def test_nothing_of_an_answer_is_in_the_file(loaded):
    content = hand_out(loaded(LESSON), Solver()).decode()
    for secret in ("SECRET", "3.21", "0.4567", "7654", " of learning-curves", " of own-line"):
        assert secret in LESSON
        assert secret not in content


def test_the_written_order_of_choices_leaves_no_trace_and_marks_still_fit(loaded):
    lesson = loaded('id = "noise"' + LESSON.replace("points =", 'id = "first"\npoints ='))
    first = lesson.steps[0]
    turned = replace(first.response, choices=first.choices[::-1], right=3)
    other = replace(lesson, steps=(replace(first, response=turned), *lesson.steps[1:]))
    content = hand_out(lesson, Solver())
    assert content == hand_out(other, Solver())
    copy = loaded(content)
    for variant in range(1, 5):
        step = lesson.for_variant(variant).steps[0]
        for number, text in copy.for_variant(variant).steps[0].shown_choices:
            verdict = StepMarker(step).mark(answer_as_written(step, str(number)))
            assert verdict.correct == (text == "Bayes")


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("right = 1", "right = 2", True),
        ("within = 0.01", "within = 0.02", True),
        ("at_most = 7654", "at_most = 3", True),
        ("points = 2.5", "points = 4", True),
        ("SECRET", "Other words", True),
        ("Make few", "Make no", False),
        ("[0.1, 0.2]", "[0.1, 0.3]", False),
        ("curves.alpha=2", "curves.alpha=3", False),
        ("variants = 4", "variants = 5", False),
        ("right = 1", "right = 1\nkeep_order = true", False),
    ],
)
def test_a_fingerprint_follows_the_questions_alone(loaded, old, new, is_same):
    before, after = (fingerprints_of(loaded(text)) for text in (LESSON, LESSON.replace(old, new)))
    assert (before.lesson == after.lesson) == is_same


def test_the_lecturer_is_warned_of_what_later_steps_give_away(loaded):
    lesson = loaded(LESSON.replace("vary.noise = [0.1, 0.2]", "").replace(", noise = 0.1", ""))
    assert [warning[:44] for warning in warnings_of(lesson, Solver())] == [
        "Step 2 quotes a number from the answer to st",
        "Step 4 asks nothing, so the students get onl",
        "Students will see no picture in step 2, sinc",
    ]
    continued = loaded(
        LESSON.replace("[0.1, 0.2]", "[0.1]").replace(
            'set.view.scene = "learning-curves"', "continue = true"
        )
    )
    warning = "Step 2 starts from a view that shows the answer to step 1."
    assert warning in warnings_of(continued, Solver())


def test_a_copy_gives_no_key_and_cannot_be_edited(loaded):
    content = hand_out(loaded(LESSON), Solver())
    copy = loaded(content)
    for use in (worksheet.key, worksheet.sheet, hand_out):
        with pytest.raises(LabError, match="students' copy"):
            use(copy, Solver())
    for use in (EditedLesson, saving.dumps):
        with pytest.raises(LabError, match="students' copy"):
            use(copy)
    assert loaded(content.replace(b"\n", b"\r\n")).is_students_copy
    with pytest.raises(LabError, match="changed or damaged"):
        loaded(content.replace(b"Make few", b"Make no"))


def test_points_and_variants_are_checked_and_saved(loaded):
    lesson = loaded(saving.dumps(EditedLesson(loaded(LESSON)).finished()))
    assert [step.points for step in lesson.steps] == [2.5, 1, 1, 0]
    assert lesson.variant_count == 4
    for bad in ("-1", "nan", "true", '"2"'):
        with pytest.raises(LabError, match="points must be a number"):
            loaded(LESSON.replace("2.5", bad))
    with pytest.raises(LabError, match="variants must be a whole number"):
        loaded(LESSON.replace("variants = 4", "variants = 0"))


def test_numbers_are_put_into_text_but_not_into_mathematics():
    text = r"$\hat{a}$ is **{a:.1f}**, or *{a:.0%} of $x_{a}$* \* {b}"
    written = markup.with_numbers(text, {"a": -0.5}, DEFAULT)
    assert markup.spans(written) == markup.filled(text, {"a": -0.5}, DEFAULT)


def test_a_student_number_gets_a_stable_variant():
    assert variant_of(" AB 00123", 30) == 1 + int(hashlib.sha256(b"ab00123").hexdigest(), 16) % 30
    counts = Counter(variant_of(f"s{number}", 30) for number in range(3000))
    assert sorted(counts) == list(range(1, 31))
    assert min(counts.values()) > 60
    assert checked_number(" 00123 ") == "00123"
    for bad in (" ", "1" * 99, "12\x003"):
        with pytest.raises(LabError, match="student number"):
            checked_number(bad)


def test_the_command_writes_a_copy_but_never_over_a_lesson(tmp_path, capsys):
    source = tmp_path / "noise.toml"
    source.write_text(LESSON)
    assert main(["hand-out", str(source), "-o", str(tmp_path / "copy.toml")]) == 0
    assert lessons.load(tmp_path / "copy.toml").is_students_copy
    assert "Step 4 asks nothing" in capsys.readouterr().err
    assert main(["hand-out", str(source), "-o", str(source)]) == 2
    assert source.read_text() == LESSON


def test_a_range_of_variants_gives_a_worksheet_for_each(tmp_path):
    source = tmp_path / "noise.toml"
    source.write_text('version = 3\n[[step]]\nask = "Why?"\nwords = true')
    command = ["worksheet", str(source), "-o", str(tmp_path / "sheet.pdf"), "--variant"]
    assert main([*command, "3-2"]) == 2
    assert main([*command, "2-3"]) == 0
    assert sorted(path.name for path in tmp_path.glob("*.pdf")) == ["sheet-2.pdf", "sheet-3.pdf"]


@pytest.mark.parametrize(("keep_order", "remark"), [("false", "its own key"), ("true", "alike")])
def test_variants_are_called_alike_only_if_one_key_serves_all(keep_order, remark, tmp_path, capsys):
    source = tmp_path / "choice.toml"
    step = f'ask = "Which?"\nchoices = ["A", "B"]\nright = 1\nkeep_order = {keep_order}'
    source.write_text(f"version = 3\n[[step]]\n{step}")
    assert main(["worksheet", str(source), "-o", str(tmp_path / "a.pdf"), "--variant", "2"]) == 0
    assert remark in capsys.readouterr().err

"""A right answer is not marked wrong."""

import math
from dataclasses import replace

import pytest
from PySide6.QtTest import QTest

from app import lessons
from app.errors import LabError
from app.lessons import Lesson, Step
from app.lessons.editing.edited_lesson import EditedLesson, review
from app.lessons.files import saving
from app.lessons.question_on_show import may_be_misread
from app.lessons.responses.questions import Choose, Estimate
from app.model.lab import DEFAULT, Shared
from app.model.settings import by_name
from app.scenes.navigation import showing
from app.scenes.runs import run_of, started, stopped_at
from tests.ui.driver import until

CURVES = showing(DEFAULT, "learning-curves")


@pytest.mark.parametrize(
    ("given", "right"),
    [
        ("1/4", 0.25),
        ("-3 / 8", -0.375),
        ("1 1/2", 1.5),
        ("−1½", -1.5),
        ("0,5/2", 0.25),
        ("1 200/3", 400),
        ("33 1/3%", 1 / 3),
        ("1 200", 1200),
        ("1,200.5", 1200.5),
        ("1,200,000", 1.2e6),
        ("0,125", 0.125),
        ("1.200", 1.2),
    ],
)
def test_a_number_is_read_as_people_write_it(given, right):
    assert Estimate(right, 0).read(given) == pytest.approx(right)
    assert Estimate(right, 0).mark(given, {}).correct
    assert Estimate(2 * right).mark(given, {}).correct is False


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("1,200", "could mean 1.2 or 1200"),
        ("1/1,000", "could mean 1 or 1000"),
        ("1/0", "divides by zero"),
        ("1/2/3", "not a number"),
        ("(5)", "unclear"),
    ],
)
def test_doubtful_text_is_queried(given, cause):
    with pytest.raises(LabError, match=cause):
        Estimate(1).doubt(given)


@pytest.mark.parametrize("given", ["1.200", "1,200"])
def test_a_locked_answer_with_two_meanings_is_right_by_either(given):
    assert Estimate(1200).mark(given, {}) == ("1200", "1200 ± 60", True)
    assert Estimate(1.2).mark(given, {}).correct
    assert Estimate(12).mark(given, {}).correct is False


def test_every_choice_that_ties_for_the_best_is_right():
    choose = Choose(("a", "b", "c"), "min a b c")
    verdicts = [choose.mark(given, {"a": 0.3, "b": 0.5, "c": 0.1 + 0.2}).correct for given in "123"]
    assert verdicts == [True, False, True]


def test_thousands_are_queried_in_the_window_and_a_fraction_is_right(driver, data):
    driver.open(data / "lessons-2" / "thousands.toml")
    lesson_player, panel = driver.window.lesson_player, driver.window.lesson_panel
    driver.type_into(panel.answer.number, "1,200")
    driver.click(panel.forward)
    assert lesson_player.asking and "1.2 or 1200" in driver.window.message.text.words
    driver.type_into(panel.answer.number, "1200")
    assert lesson_player.answer.correct
    driver.click(panel.forward)
    driver.type_into(panel.answer.number, "1/4")
    assert panel.feedback.given.words == "You said: 0.25" and lesson_player.answer.correct


ANGLE = """version = 3
[[step]]
set.circle.seen = 0
in_sight = true
ask = "On what percentage of the disc do the two disagree?"
right = "error"
within = 0.05
percent = true
numbers.error = "delta_perceptron of two-weights"
"""


def disagreement_on_show(driver):
    """In per cent, from the angle between the two arrows."""
    tips = {
        mark.name: complex(mark.x[1], mark.y[1])
        for mark in driver.plot("teacher").visible
        if len(mark.x) == 2
    }
    turn = tips["teacher"] / tips["student"]
    return abs(math.atan2(turn.imag, turn.real)) / math.pi * 100


def test_an_answer_read_after_play_is_not_marked_against_the_first_picture(driver, tmp_path):
    (path := tmp_path / "angle.toml").write_text(ANGLE, encoding="utf-8")
    window = driver.window
    lesson_player, panel = window.lesson_player, window.lesson_panel
    driver.open(path)
    asked = disagreement_on_show(driver)
    assert not panel.picture_notice.isVisible()

    driver.click(window.run_bar.run)
    until(lambda: window.player.position > 0)
    window.player.seek(30)
    driver.click(window.run_bar.run)
    assert panel.picture_notice.isVisible()
    driver.type_into(panel.answer.number, "3")
    assert lesson_player.asking and not lesson_player.answer.committed
    assert disagreement_on_show(driver) == asked and "Check your" in window.message.text.words

    driver.menu("Edit", "Undo")
    assert abs(disagreement_on_show(driver) - asked) > 10
    driver.click(panel.picture_notice.accept)
    assert not panel.picture_notice.isVisible() and panel.answer.text == "3"
    driver.type_into(panel.answer.number, f"{disagreement_on_show(driver):.0f}")
    driver.settle()
    assert lesson_player.answer.correct


def test_only_a_change_that_could_mislead_counts():
    lab = started(CURVES, run_of(CURVES))
    step = Step(question=lab, answer=lab, in_sight=True, response=Estimate(1))
    for changed in (
        lab.edit(Shared.noise.to(0.1)),
        lab.edit(Shared.seed.to(5)),
        stopped_at(lab, run_of(lab), 2),
        showing(lab, "capacity"),
    ):
        assert may_be_misread(step, changed)
        assert not may_be_misread(replace(step, in_sight=False), changed)
        assert not may_be_misread(replace(step, response=None), changed)
    assert not may_be_misread(step, lab.edit(by_name({"view.hidden": ["learning-curves:gibbs"]})))
    assert not may_be_misread(replace(step, question=CURVES), lab)


def test_no_answer_is_marked_against_a_run_that_has_not_ended(driver, tmp_path):
    (path := tmp_path / "long.toml").write_text(
        'version = 2\n[[step]]\nask = "?"\nright = "n"\nwithin = 0\n'
        'numbers.n = "test_bayes of line-holdout with holdout.trials=1000000 holdout.m=2"'
    )
    window = driver.window
    window.file_actions.open(path)
    until(lambda: math.isfinite(window.lesson_panel.values.get("n", math.nan)))
    QTest.keyClicks(window.lesson_panel.answer.number, "7")
    driver.click(window.lesson_panel.forward)
    assert window.lesson_panel.forward.text() == "Checking…"
    driver.click(window.lesson_panel.give_up)
    assert window.lesson_panel.feedback.verdict.words == "Not marked yet"
    driver.click(window.lesson_panel.bar.exit)


def asking(response, **rest):
    return Step(ask="?", question=CURVES, answer=CURVES, response=response, **rest)


NOISES = ((Shared.noise, (0.1, 0.2)),)
BAYES = (("n", "delta_bayes of learning-curves"),)


@pytest.mark.parametrize("response", [Estimate(0.2), Choose(("a", "b"), 2)])
@pytest.mark.parametrize("varied", [{"vary": NOISES}, {"vary_seed": True}])
def test_a_fixed_answer_is_saved_beside_variants_only_on_the_authors_word(
    response, varied, tmp_path
):
    edited = EditedLesson(Lesson("T", (asking(response, **varied),)))
    with pytest.raises(LabError, match="fixed, but the variants change"):
        edited.finished()
    edited.change({"same_answer": True})
    saving.save(edited.finished(), tmp_path / "a.toml")
    assert lessons.load(tmp_path / "a.toml").steps[0].same_answer
    edited.change({"vary": ((Shared.alpha, (1.0, 3.0)),)})
    assert "Examples per weight" in review(edited.step).mistake


def test_a_right_answer_follows_only_what_the_question_shows():
    step = asking(Estimate("n"), recipes=BAYES, vary=NOISES)
    assert review(step).step
    hidden = replace(step, answer=CURVES.edit(Shared.noise.to(0.1)))
    assert "Label noise in the answer's view alone" in review(hidden).mistake
    unread = ((Shared.alpha, (1.0, 3.0)),)
    assert review(replace(step, answer=CURVES.edit(Shared.alpha.to(1)), vary=unread)).step


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("right = 0.2\nvary.noise = [0.1, 0.2]", "same_answer = true"),
        ("right = 25\npercent = true", "Write 0.25 for 25%"),
        ("right = 0.25\nwithin = 2\npercent = true", "Write 0.02"),
        ('right = "n"\nnumbers.n = "q of learning-curves with alpha=1"', "Write curves.alpha=1"),
        ('right = "n"\nnumbers.n = "q of simulate with simulation.trials=1.000"', "read as 1"),
    ],
)
def test_a_fault_is_refused_in_a_new_file_and_in_the_editor_but_an_old_file_opens(
    tmp_path, text, cure
):
    path = tmp_path / "a.toml"
    path.write_text(f'version = 3\n[[step]]\nask = "?"\n{text}')
    with pytest.raises(LabError, match=f"step 1: .*{cure}"):
        lessons.load(path)
    path.write_text(f'version = 2\n[[step]]\nask = "?"\n{text}')
    old = lessons.load(path)
    assert cure in old.steps[0].notices[0]
    with pytest.raises(LabError, match="Mend step 1"):
        EditedLesson(old).finished()


def test_a_tolerance_is_never_rounded_up():
    assert Estimate(0.25, within=0.0125, relative=False).mark("0.263", {}).right == "0.25 ± 0.0125"
    assert Estimate(0.252, within=0.05, relative=True).mark("1", {}).right == "0.252 ± 0.0126"

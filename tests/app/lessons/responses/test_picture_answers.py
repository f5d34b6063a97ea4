"""Goals, picks and sketches are marked from their text and their step alone."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import lessons
from app.data.seen_points import edited_points
from app.lessons import answer_marking
from app.lessons.answer_marking import MarkingInputs, StepMarker
from app.lessons.asked import Asked
from app.lessons.editing.edited_lesson import EditedLesson
from app.lessons.files import saving
from app.lessons.responses.picks import PickPlace, PickPoint, place_text
from app.lessons.responses.sketches import TOO_SHORT, Sketch, read_sketch, sketch_text
from app.limits import MAX_ANSWER_TEXT
from app.model.lab import Shared
from app.model.points import Point, Points
from app.model.settings import by_name
from app.plotting.marks import Curve, Dots, floats
from app.plotting.plot import Axis, Plot
from app.running.experiment import Computed
from app.scenes.view import Legends

LESSON = """
version = 3
learnt = ["One.", "Two.", "Three."]

[[step]]
id = "line"
set = { view.scene = "own-line", data.true_line = [0, 0.5], line.own = [0.5, 0, 0.5, 1] }
values = []
ask = "Drag your line."
goal = "mistakes of own-line"
may_set = ["line.own"]
at_most = 0
hints.high = "It still errs on {reached}."
read_more = "free-entropy"

[[step]]
id = "student"
set = { view.scene = "teacher", circle = { seen = 0, teacher = [1, 0], student = [[0, 0, 1]] } }
ask = "Turn the student."
goal = "delta_perceptron of two-weights"
may_set = ["circle.student"]
at_most = 0.05
percent = true

[[step]]
id = "questions"
set = { view.scene = "points-and-lines", data = { true_line = [0, 0.5], count = 4 } }
controls = []
reveal.line.beta = 5
ask = "Ask twice."
goal = "error of line-added"
may_add = 2
at_most = 0.01

[[step]]
id = "examples"
set = { view.scene = "teacher", circle.seen = 1 }
ask = "Add examples."
goal = "delta_perceptron of two-weights"
may_add = 2
at_most = 0.01

[[step]]
id = "place"
set.view.scene = "learning-curves"
ask = "How high is Gibbs's error at α = 1?"
pick = "place"
right = { y = "gibbs" }
within = 0.01
hints = { bayes = "That is Bayes's.", low = "Higher.", high = "Lower." }
numbers.gibbs = "delta_gibbs of learning-curves with curves.alpha=1"
numbers.bayes = "delta_bayes of learning-curves with curves.alpha=1"

[[step]]
id = "curve"
continue = true
ask = "Which is lower?"
pick = "curve"
among = ["gibbs", "bayes"]
right = "min gibbs bayes"
hints.gibbs = "One student alone?"
numbers.gibbs = "delta_gibbs of learning-curves with curves.alpha=1"
numbers.bayes = "delta_bayes of learning-curves with curves.alpha=1"

[[step]]
id = "sketch"
continue = true
ask = "Sketch Gibbs's error."
sketch = "gibbs"
within = 0.02
hint = "Think again."
hints = { bayes = "That is Bayes's.", high = "Lower." }

[[step]]
id = "point"
set.view.scene = "own-line"
ask = "Which point is furthest to the right?"
pick = "point"
right = { x = 1 }

[[step]]
id = "choice"
ask = "Which?"
choices = ["first", "second", "third"]
right = 2
hint = "No."
hints.3 = "Not the third."

[[step]]
id = "number"
set.view.scene = "learning-curves"
ask = "Gibbs's error?"
right = "gibbs"
percent = true
hints = { bayes = "That is Bayes's.", low = "Higher.", high = "Lower." }
numbers.gibbs = "delta_gibbs of learning-curves with curves.alpha=1"
numbers.bayes = "delta_bayes of learning-curves with curves.alpha=1"

[[step]]
id = "words"
ask = "Why?"
words = true
model_answer = "Because."
"""
ON_PICTURE = "line", "student", "questions", "examples", "place", "curve", "sketch", "point"


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    path = tmp_path_factory.mktemp("lesson") / "kinds.toml"
    path.write_text(LESSON, encoding="utf-8")
    return lessons.load(path)


@pytest.fixture(scope="module")
def markers(lesson):
    computed = Computed()
    return {step.id: StepMarker(step, computed) for step in lesson.steps}


def answer_with(marker, *changes):
    step = marker.step
    return step.response.text_of(step.question, step.question.put(*changes))


def test_every_kind_is_saved_and_opened_again(lesson, tmp_path):
    saving.save(lesson, tmp_path / "saved.toml")
    assert lessons.load(tmp_path / "saved.toml") == lesson
    edited = EditedLesson(lesson).finished()
    assert edited.learnt == lesson.learnt
    assert [step.recipes for step in edited.steps] == [step.recipes for step in lesson.steps]
    assert lesson.learnt == ("One.", "Two.", "Three.")
    assert lesson.steps[-1].model_answer == "Because."
    assert not any(step.notices or (step.on_picture and step.covered) for step in lesson.steps)


def test_a_line_is_marked_by_its_mistakes_on_the_steps_own_points(markers):
    marker = markers["line"]
    points = marker.step.question.points
    level = by_name({"line.own": (0, 0.5, 1, 0.5)})
    assert marker.mark(answer_with(marker, level)).correct
    raised = marker.mark(answer_with(marker, by_name({"line.own": (0, 0.8, 1, 0.8)})))
    assert raised.values["reached"] == np.sum((points.y > 0.5) & (points.y < 0.8)) > 0
    assert (raised.correct, raised.right) == (False, "0")
    assert raised.hint == "It still errs on {reached}."
    assert marker.mark("").correct is None


def test_deleting_points_gains_nothing(markers):
    marker = markers["line"]
    verdict = marker.mark(answer_with(marker, Shared.points.to(Points())))
    assert verdict.correct is False and verdict.values["reached"] == marker.reached_at_start > 0
    assert marker.mark('{"set": {"data.count": 0}, "points": []}') == verdict


def test_moving_the_teacher_gains_nothing(markers):
    marker = markers["student"]
    for text in (
        answer_with(marker, by_name({"circle.teacher": (0, 1)})),
        '{"set": {"circle.teacher": [0, 1]}}',
    ):
        assert (marker.mark(text).given, marker.mark(text).correct) == ("50%", False)
    assert not marker.mark('{"set": {"circle.student": [[0, 0, 0]]}}').correct
    turned = marker.mark(answer_with(marker, by_name({"circle.student": ((0, 1, 0.1),)})))
    assert turned.correct and turned.values["reached"] == pytest.approx(math.atan(0.1) / math.pi)


def test_the_teacher_labels_added_points_afresh_and_the_steps_own_stay(markers):
    step = markers["questions"].step
    goal, start = step.response, step.question
    forged = Point(0.2, 0.9, -1), Point(0.7, 0.1, 1), Point(0.5, 0.6, 1)
    edited = start.put(edited_points(start, start.points.without([0]).added(*forged)))
    text = goal.text_of(start, edited)
    expected = (*start.points.items, Point(0.2, 0.9, 1), Point(0.7, 0.1, -1))
    assert goal.applied(start, text).points.items == expected
    revealed = goal.revealed(start, step.answer, text)
    assert revealed.points.items == expected and revealed.get("line.beta") == 5
    too_many = json.dumps({"add": [[0.5, 0.5, 1]] * 3})
    assert not markers["questions"].mark(too_many).readable


def test_examples_added_to_the_circle_follow_those_seen(markers):
    step = markers["examples"].step
    lab = step.response.applied(step.question, '{"add": [[0.1, 0.2], [0.3, -0.4]]}')
    assert lab.get("circle.seen") == 3
    first = step.question.get("circle.placed")[0]
    assert lab.get("circle.placed") == (first, (1, 0.1, 0.2), (2, 0.3, -0.4))
    assert json.loads(step.response.text_of(step.question, lab))["add"] == [[0.1, 0.2], [0.3, -0.4]]


def test_a_field_that_the_reveal_sets_is_the_students_only_if_the_goal_is_met(markers):
    step = markers["line"].step
    text = answer_with(markers["line"], by_name({"line.own": (0, 0.8, 1, 0.8)}))
    solved = step.answer.put(by_name({"line.own": (0, 0.5, 1, 0.5)}))
    assert step.response.revealed(step.question, solved, text) == solved
    met = step.response.revealed(step.question, solved, text, is_met=True)
    assert met.get("line.own")[1] == 0.8
    assert step.response.revealed(step.question, step.answer, text).get("line.own")[1] == 0.8


def test_a_goal_that_computes_for_too_long_is_not_met(markers, monkeypatch):
    marker = markers["line"]
    monkeypatch.setattr(answer_marking, "MAX_GOAL_SECONDS", -1)
    verdict = marker.mark(answer_with(marker, by_name({"line.own": (0, 0.5, 1, 0.5)})))
    assert (verdict.given, verdict.correct) == ("no result", False)


@pytest.mark.parametrize("kind", ["place", "number"])
def test_a_miss_gets_the_hint_for_its_mistake(markers, kind):
    marker = markers[kind]
    gibbs, bayes = marker.values["gibbs"], marker.values["bayes"]

    def marked(value):
        verdict = marker.mark(place_text(3, value) if kind == "place" else f"{100 * value:.3f}")
        return verdict.correct, verdict.hint

    assert marked(gibbs + 0.009) == (True, "")
    assert marked(gibbs + 0.03) == (False, "Lower.")
    assert marked(bayes) == (False, "That is Bayes's.")
    assert marked(0.01) == (False, "Higher.")


def test_a_curve_a_point_and_a_choice_are_marked(markers):
    assert markers["curve"].mark("bayes").correct
    assert markers["curve"].mark("gibbs").hint == "One student alone?"
    points = markers["point"].step.question.points
    right = [markers["point"].mark(place_text(x, y)).correct for x, y, *_ in points.items]
    assert right == list(points.x == points.x.max())
    hints = [markers["choice"].mark(text).hint for text in "123"]
    assert hints == ["No.", "", "Not the third."]


def test_places_are_in_the_units_of_the_axes_and_tied_points_are_all_right():
    dots = Dots("dots", "ink", floats(0.2, 0.4, 0.9), floats(10, 10, 100))
    x_axis = Axis("x", 0, 1, units=(100, 200))
    plot = Plot("", x_axis, Axis("y", 1, 1000, log=True), (dots,))
    place = PickPlace(x=150, y=10, within=0.1, relative=True)
    assert place.right_box(plot, {}) == pytest.approx((0.35, 9, 0.65, 11))
    assert place.mark(place_text(0.64, 9.1), {}, plot) == ("(164, 9.1)", "(150, 10)", True)
    assert not place.mark(place_text(0.64, 8.9), {}, plot).correct
    assert PickPlace(y=10).right_box(plot, {}) == pytest.approx((0, 10**0.85, 1, 10**1.15))
    picks = [place_text(x + 0.01, y) for x, y in zip(dots.x, dots.y, strict=True)]
    assert [PickPoint(x=130).mark(each, {}, plot).correct for each in picks] == [True, True, False]
    without_ticks = PickPoint(x=130).mark(picks[2], {}, replace(plot, bare=True))
    assert without_ticks.right == "the point that is marked on the plot"


def test_a_sketchs_gap_is_measured_as_it_is_drawn():
    x = np.geomspace(1, 100, 9)
    axes = Axis("x", 1, 100, log=True), Axis("y", 1e-4, 1, log=True)
    plot = Plot("", *axes, (Curve("power", "ink", x, 0.1 / x),))
    twice_as_high = sketch_text([(1, 0.2), (100, 0.002)])
    assert Sketch("power").gaps(twice_as_high, plot) == pytest.approx(math.log10(2) / 4)
    assert Sketch("power", 0.08).mark(twice_as_high, {}, plot).correct
    assert not Sketch("power", 0.07).mark(twice_as_high, {}, plot).correct
    assert len(read_sketch(sketch_text((n, n) for n in range(5000)))[0]) == 200


def test_a_sketched_curve_is_hidden_while_asking_and_misses_get_their_hints(markers):
    marker = markers["sketch"]
    step = marker.step
    assert step.question[Legends.hidden] == (f"{step.plot_name}:gibbs",)
    assert not step.answer[Legends.hidden]
    x, y = step.response.true_curve(marker.plot)
    assert marker.mark(sketch_text(zip(x[::10], y[::10], strict=True))).correct
    assert marker.mark(sketch_text(zip(x[:70], y[:70], strict=True))).hint == TOO_SHORT
    assert marker.mark(sketch_text(zip(x, y + 0.1, strict=True))).hint == "Lower."
    assert marker.mark(sketch_text(zip(x, y[::-1], strict=True))).hint == "Think again."
    assert marker.mark(Sketch("bayes").right_text(marker.plot, {})).hint == "That is Bayes's."


def test_the_window_and_a_script_reach_the_same_verdict(markers):
    for marker in markers.values():
        step = marker.step
        is_goal = step.id in ON_PICTURE[:4]
        text = answer_with(marker) if is_goal else marker.right_text()
        inputs = MarkingInputs(step, text)
        results = {name: marker.computed.get(each) for name, each in inputs.requests.items()}
        assert inputs.verdict(results) == marker.mark(text)
        assert marker.mark(text).correct is (not is_goal if step.is_marked else None)
        assert not inputs.requests or inputs.verdict({}).correct is None


DAMAGED = [
    *("{", "null", "7e", '"text"', "[]", "[[]]", "[1, 2, 3]", "[NaN, 1]", "[[1, Infinity]]"),
    *("[true, false]", "[" * 10_000, "9" * 10_000, "[1e999, 0]", " " * (MAX_ANSWER_TEXT + 1)),
    *('{"set": 1}', '{"set": null}', "\x00\ud800", json.dumps([[0, 0]] * 201)),
]


@pytest.mark.parametrize("kind", [*ON_PICTURE, "choice"])
def test_damaged_text_is_an_unreadable_answer(markers, kind):
    for text in DAMAGED:
        verdict = markers[kind].mark(text)
        assert verdict.correct is False and not verdict.readable, text[:40]


_NUMBER = st.floats() | st.floats(-1, 1) | st.sampled_from([0, 1, -1, 10**400, 1e-320, 1e99])
_TEXT = st.text('019.,e-/%[]{}" x', min_size=1)
_ROW = st.lists(_NUMBER, min_size=2, max_size=4)
_ROWS = st.lists(_ROW, max_size=3)
_FIELDS = st.dictionaries(st.sampled_from(["line.own", "circle.student"]), _ROW | _ROWS | _TEXT)
_GOAL = st.fixed_dictionaries({"set": _FIELDS, "add": _ROWS | _ROW | _TEXT})


@given((_ROW | _ROWS | _GOAL).map(json.dumps) | _TEXT)
def test_any_text_gets_a_verdict(markers, text):
    for marker in markers.values():
        assert marker.mark(text).correct in ((True, False) if marker.step.is_marked else (None,))


def test_variants_reorder_the_choices_evenly_and_answers_name_them_as_written(markers):
    step = markers["choice"].step
    letters = []
    for variant in range(1, 301):
        varied = step.for_variant(variant)
        verdict = StepMarker(varied).mark("2")
        place = varied.shown_choices.index((2, "second"))
        assert verdict.correct and verdict.given == f"{'ABC'[place]}. second"
        letters.append(verdict.given[0])
    assert all(75 < letters.count(letter) < 125 for letter in "ABC")
    kept = replace(step, response=replace(step.response, keep_order=True))
    assert all(kept.for_variant(each).shown_choices == step.shown_choices for each in range(1, 9))


@pytest.mark.parametrize(
    ("kind", "changes", "is_same"),
    [
        ("line", {"at_most": 3}, False),
        ("line", {"within": 1}, True),
        ("questions", {"may_add": 3}, False),
        ("questions", {"recipe": "vote of line-added"}, False),
        ("place", {"x": 1}, False),
        ("place", {"y": "bayes", "within": 0.1}, True),
        ("curve", {"among": ("gibbs", "other")}, False),
        ("curve", {"right": 1}, True),
        ("sketch", {"curve": "bayes"}, False),
        ("sketch", {"within": 0.1}, True),
    ],
)
def test_another_task_on_the_picture_is_another_question(markers, kind, changes, is_same):
    step = markers[kind].step
    stored = json.loads(json.dumps(Asked(step, 0).stored))
    changed = replace(step, response=replace(step.response, **changes), hint="Another hint.")
    assert Asked(changed, 0).matches(stored) is is_same

"""The built-in lessons say what is true, mark fairly, and are answered on the picture.

Each module of `claims` has CLAIMS, with a claim for each step's title. A claim gets the step's
numbers `n`, and `plot`, which gives a view's Plot after the reveal. `n.lab` is the answer's Lab,
and `n.right` the number of the right choice as written, from 1.

The variable VARIANTS, such as 0,1,2,3,4, names other variants than the usual ones. The benchmark
`lesson_variants` marks thirty, and tests/ui/lessons/test_every_step.py plays them in the window.
"""

import math
import os
import pkgutil
from collections import Counter
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from app import lessons
from app.lessons.answer_marking import StepMarker
from app.lessons.responses.goals import REACHED, Goal
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint
from app.lessons.responses.questions import Choose, Estimate
from app.lessons.responses.sketches import Sketch
from app.lessons.text import markup
from app.lessons.text.recipes import requests_of
from app.running.experiment import Computed
from app.scenes.registry import VIEWS
from app.scenes.render import render
from tests.app.lessons import variant_checks

_FOLDER = Path(__file__).with_name("claims")
_MODULES = [
    import_module(f"tests.app.lessons.claims.{each.name}")
    for each in pkgutil.iter_modules([str(_FOLDER)])
]
CLAIMS = {title: claim for each in _MODULES for title, claim in getattr(each, "CLAIMS", {}).items()}
VARIANTS = [int(each) for each in os.environ.get("VARIANTS", "0,1").split(",")]

each_lesson = pytest.mark.parametrize("path", lessons.BUILT_IN, ids=lambda path: path.stem)
load = cache(lessons.load)


@each_lesson
def test_a_lesson_says_what_is_true_and_marks_fairly(path):
    computed = Computed()  # what the variants share is computed once
    for variant in VARIANTS:
        check_steps(load(path).for_variant(variant).steps, computed)


def check_steps(steps, computed):
    for step in steps:
        marker = StepMarker(step, computed)
        values = marker.values
        assert not step.notices
        assert not step.is_marked or not list(variant_checks.faults_of(marker)), step.title
        for text in step.texts:
            spans = markup.filled(text, {REACHED: 0, **values}, step.answer)
            assert not any(set("{}…") & set(s.text) for s in spans if s.kind == "text"), text
        right = step.response.right_choice(values) if step.choices else None
        numbers = SimpleNamespace(**{"lab": step.answer, "right": right, **values})
        claims = CLAIMS[step.title](numbers, partial(render, lab=step.answer, computed=computed))
        assert claims and all(claims), (step.title, claims, values)


def test_the_titles_of_steps_differ_and_each_has_its_claims():
    titles = [step.title for path in lessons.BUILT_IN for step in load(path).steps]
    assert sorted(titles) == sorted(CLAIMS)


@each_lesson
def test_a_lesson_is_answered_on_the_picture_and_ends_with_what_was_learnt(path):
    lesson = load(path)
    is_for_masters = lessons.cover_of(path).course == "mechanics"
    least = 1 if is_for_masters else math.ceil(len(lesson.steps) / 2)
    assert sum(step.on_picture for step in lesson.steps) >= least
    assert len(lesson.learnt) == 3


@pytest.mark.parametrize("course", lessons.COURSES)
def test_a_course_has_goals_picks_and_sketches(course):
    paths = [path for path in lessons.BUILT_IN if lessons.cover_of(path).course == course]
    kinds = {type(step.response) for path in paths for step in load(path).steps}
    assert {Goal, Sketch} <= kinds and kinds & {PickPlace, PickPoint, PickCurve}


def _hints_needed(response):
    """The keys that together cover every miss. It is None if only the step's own hint does."""
    match response:
        case Choose(choices, right):
            return {str(number) for number in range(1, len(choices) + 1) if number != right}
        case PickCurve(among, right):
            return {name for number, name in enumerate(among, 1) if number != right}
        case Goal(at_least=None):
            return {"high"}
        case Goal(at_most=None):
            return {"low"}
        case Goal() | Estimate() | PickPlace(has_one_axis=True) | PickPoint(has_one_axis=True):
            return {"low", "high"}
    return None


@each_lesson
def test_every_wrong_answer_gets_a_hint(path):
    for step in load(path).steps:
        if step.is_marked and not step.hint:
            needed = _hints_needed(step.response)
            assert needed, step.title
            # Where the lab decides among choices, the one that always wins needs no hint.
            is_decided = isinstance(step.response, Choose | PickCurve) and step.numbers_for_marking
            assert len(needed - set(dict(step.hints))) <= (1 if is_decided else 0), step.title


def _fixed_choices():
    responses = (step.response for path in lessons.BUILT_IN for step in load(path).steps)
    return [each for each in responses if isinstance(each, Choose) and isinstance(each.right, int)]


def test_the_right_choice_has_no_favourite_place_and_is_seldom_the_longest():
    questions = _fixed_choices()
    of_three = Counter(each.right for each in questions if len(each.choices) == 3)
    assert all(0.2 <= of_three[place] / of_three.total() <= 0.45 for place in (1, 2, 3)), of_three
    longest = [each for each in questions if max(each.choices, key=len) == _right(each)]
    assert len(longest) <= 0.45 * len(questions), [_right(each) for each in longest]


def _right(question):
    return question.choices[question.right - 1]


def _inputs_of_answers(step):
    """All that a step's right answer is computed from."""
    if not step.is_marked:
        return None
    needed = dict(step.recipes_for(step.response.numbers_named))
    requests = [each for name, each in requests_of(step.numbers).items() if name in needed]
    if isinstance(step.response, Sketch):
        requests += VIEWS[step.plot_name].requests(step.answer).values()
    is_drawn = isinstance(step.response, PickPoint | Sketch)
    return *requests, *step.goal_requests, step.question if is_drawn else None


@each_lesson
def test_thirty_variants_compute_their_answers_from_thirty_different_inputs(path):
    """Without this they could not have different answers. That they do is left to the benchmark."""
    variants = [load(path).for_variant(each) for each in variant_checks.VARIANTS]
    inputs = {tuple(map(_inputs_of_answers, lesson.steps)) for lesson in variants}
    assert len(inputs) == len(variants)

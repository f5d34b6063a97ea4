"""A simulated answer is marked fairly when the student's computer samples differently."""

import math
from dataclasses import replace

import numpy as np
import pytest

from app import lessons
from app.lessons.answer_marking import MarkingInputs, StepMarker
from app.lessons.editing.computed_warnings import FindingsInputs
from app.lessons.responses.picks import PickPlace, place_text
from app.lessons.responses.questions import Choose, Estimate
from app.lessons.text import recipes
from app.model.settings import by_name
from app.running import experiment
from app.running.cache import clear_caches
from app.running.experiment import Computed, Result
from app.topics.real_data import kinds_of_mistake
from numerics.tables import splits


def built_in(lesson, step, variant=0):
    return lessons.load(lessons.BUILT_IN[lesson - 1]).for_variant(variant).steps[step - 1]


def on_other_computers(read, count):
    """What `read` gives with the same data, where the chains draw from other random streams."""
    students_for = splits.students_for
    found = []
    with pytest.MonkeyPatch.context() as patch:
        for seed in range(count):

            def sample(examples, noise, _, seed=seed, **options):
                return students_for(examples, noise, np.random.default_rng(seed), **options)

            patch.setattr(splits, "students_for", sample)
            clear_caches()
            found.append(read())
    clear_caches()
    return found


def share_right(step, answers):
    """The lesson and the class marking must agree on every answer."""
    marker = StepMarker(step)
    verdicts = {given: marker.mark(given) for given in set(answers)}
    for given, verdict in verdicts.items():
        inputs = MarkingInputs(step, given)
        results = {name: marker.computed.get(each) for name, each in inputs.requests.items()}
        assert inputs.verdict(results) == verdict
    return np.mean([verdicts[given].correct for given in answers])


def without_allowance(monkeypatch):
    monkeypatch.setattr(experiment, "SCATTER_IN_ERRORS", 0)
    monkeypatch.setattr(kinds_of_mistake, "SCATTER_IN_ERRORS", 0)


def test_a_count_read_on_another_computer_is_right_and_the_mistakes_are_not(monkeypatch):
    step = built_in(23, 3, variant=1)
    seen = on_other_computers(lambda: StepMarker(step).values, 20)
    honest = [str(each["missed"]) for each in seen]
    assert share_right(step, honest) >= 0.95
    mistaken = [str(each[name]) for each in seen for name in ("found", "alarms")]
    assert share_right(step, mistaken) == 0
    without_allowance(monkeypatch)
    assert share_right(step, honest) < 0.6


def test_a_goal_met_on_another_computer_is_met(monkeypatch):
    step = built_in(23, 4, variant=3)
    untouched = step.response.text_of(step.question, step.question)
    labs = [step.question.put(by_name({"real.share_needed": n / 100})) for n in range(45, 1, -1)]
    tries = [step.response.text_of(step.question, lab) for lab in labs]

    def first_that_meets_it():
        marker = StepMarker(step)
        return next(given for given in tries if 0.7 <= marker.mark(given).values["reached"] <= 0.9)

    honest = on_other_computers(first_that_meets_it, 12)
    assert share_right(step, honest) == 1
    assert share_right(step, [untouched, tries[0]]) == 0
    without_allowance(monkeypatch)
    assert share_right(step, honest) < 0.6


class Given(Computed):
    """Stands for a run with these columns."""

    def __init__(self, **columns):
        super().__init__()
        self.columns = {name: np.atleast_1d(values) for name, values in columns.items()}

    def get(self, request):
        return Result(request.inputs, self.columns)


def asking(response, hints=(), **derived):
    read = {name: f"{name} of learning-curves" for name in "ab"}
    table = tuple({**read, **derived}.items())
    return lessons.Step(ask="Which?", recipes=table, response=response, hints=hints)


@pytest.mark.parametrize("operation", "+-*/")
def test_scatter_passes_through_arithmetic_as_in_repeated_draws(operation):
    step = asking(None, c=f"a {operation} b")
    results = recipes.results_of(step.numbers, Given(a=5, a_se=0.1, b=-2, b_se=0.03))
    a, b = np.random.default_rng(1).normal([5, -2], [0.1, 0.03], (20_000, 2)).T
    drawn = {"+": a + b, "-": a - b, "*": a * b, "/": a / b}[operation]
    assert recipes.scatter_of(step.numbers, results)["c"] == pytest.approx(3 * drawn.std(), 0.03)


def test_a_number_takes_the_error_of_its_own_row():
    step = asking(None, top="max a of learning-curves", at="a of learning-curves at b=1")
    run = Given(a=[1, 9, 2], a_se=[1, 2, math.nan], b=[1, 2, 3])
    scatter = recipes.scatter_of(step.numbers, recipes.results_of(step.numbers, run))
    assert scatter == {"a": 0, "b": 0, "top": 6, "at": 3}


def test_the_allowance_stops_halfway_to_a_mistake_and_an_exact_number_has_none():
    step = asking(Estimate("a", 0.1, relative=False), hints=(("b", "That is b."),))
    marker = StepMarker(step, Given(a=10, a_se=1, b=12))
    answers = "6.8", "7", "10.9", "11.1", "12"
    assert [marker.mark(each).correct for each in answers] == [False, True, True, False, False]
    assert "another computer" in marker.mark("7").right
    assert marker.mark("10").right == "10 ± 0.1"
    assert "too near" in marker.scatter_warning
    exact = StepMarker(step, Given(a=10, b=12))
    assert exact.mark("10.2").correct is False
    assert not exact.scatter_warning


@pytest.mark.parametrize(("error", "is_close"), [(0.3, True), (0.1, False)])
def test_a_choice_that_may_win_elsewhere_is_right_and_is_warned_of(error, is_close):
    step = asking(Choose(("One", "Two"), "min a b"))
    marker = StepMarker(step, Given(a=1, a_se=error, b=2, b_se=error))
    assert marker.mark("1").correct
    assert marker.mark("2").correct is is_close
    assert bool(marker.scatter_warning) is is_close


@pytest.mark.parametrize(("within", "is_warned"), [(0.1, True), (1, False)])
def test_the_editor_warns_of_a_tolerance_within_the_scatter(within, is_warned):
    step = asking(Estimate("a", within, relative=False))
    trial = FindingsInputs(step, step)
    run = Given(a=10, a_se=0.2, b=0)
    warning = trial.findings({name: run.get(each) for name, each in trial.requests.items()}).warning
    assert ("may differ by 0.6 on another computer" in warning) is is_warned
    assert not trial.findings(dict.fromkeys(trial.requests)).warning


def test_a_pick_allows_for_the_scatter_of_its_target():
    step = built_in(23, 1)
    marker = StepMarker(step)
    test = marker.values["test"]
    assert not marker.scatter_warning
    place = StepMarker(replace(step, response=PickPlace(y="test", within=0.001)), marker.computed)
    assert place.mark(place_text(10, test + 0.02)).correct
    assert place.mark(place_text(10, marker.values["train"])).correct is False
    assert place.scatter_warning
    points = zip(*step.response.candidates(marker.plot), strict=True)
    assert [x for x, y in points if marker.mark(place_text(x, y)).correct] == [10]

"""Faults with which a step would give a wrong number, or mark a right answer as wrong.

The editor saves no step that has one, and a file of version 3 that has one does not open. An older
file opens with a notice.
"""

from contextlib import suppress
from dataclasses import replace

from app.errors import LabError
from app.lessons.model import Step
from app.lessons.responses import added_points
from app.lessons.responses.goals import REACHED, Goal
from app.lessons.responses.kinds import OnPlot
from app.lessons.responses.picks import PickCurve, PickPlace
from app.lessons.responses.questions import Choose, Estimate
from app.lessons.responses.sketches import Sketch
from app.lessons.text.bounds import names_among
from app.lessons.text.recipes import parse_recipes
from app.model.lab import Shared
from app.model.settings import Component
from app.scenes.navigation import scene_of, visible_views
from app.words import with_and

VARIANTS_TRIED = 20


def faults(step: Step) -> list[str]:
    """A message for each fault, which says how to mend it. The step must have been `checked`."""
    found: list[str] = []
    parse_recipes(dict(step.recipes), step.answer, found.append)
    if isinstance(step.response, Estimate):
        found += _faults_of_unit(step.response)
    if isinstance(step.response, Goal):
        found += _faults_of_goal(step, step.response)
    if isinstance(step.response, OnPlot):
        found += _faults_of_plot(step)
    # A file need not vouch for a choice, since most are about what all variants share.
    must_vouch = isinstance(step.response, Estimate | PickPlace) and not step.same_answer
    if must_vouch and (varied := varied_beside_fixed_answer(step)):
        found.append(
            f"The right answer is fixed, but the variants change {with_and(varied)}. Let right "
            "name a computed number. If it fits every variant, write same_answer = true."
        )
    if unseen := _varied_out_of_sight(step):
        found.append(
            f"The variants change {with_and(unseen)} in the answer's view alone, so no student can "
            "know the right answer. Give both views the same value, or do not vary it."
        )
    return found


def varied_beside_fixed_answer(step: Step) -> list[str]:
    """The names of the settings that variants change, if the right answer cannot follow them."""
    response = step.response
    if not isinstance(response, Choose | Estimate | PickCurve | PickPlace):
        return []
    if response.numbers_named:
        return []
    varied = [setting for setting, values in step.vary if set(values) != {step.answer[setting]}]
    if step.vary_seed:
        varied.append(Shared.seed)
    return [setting.label for setting in varied]


def _varied_out_of_sight(step: Step) -> list[str]:
    """The names of varied settings on which the right answer depends, but the question does not."""
    if not step.response:
        return []
    asked = " ".join((step.ask, *step.choices))
    if any(f"{{{name}{end}" in asked for name in step.numbers for end in ":}"):
        return []  # a number in the question may tell the student
    named = step.response.numbers_named
    if isinstance(step.response, Goal):  # its own number is computed from the student's view
        named = names_among(step.response.at_most, step.response.at_least)
    needed = step.recipes_for(named)
    names = []
    for setting, values in step.vary:
        if step.question[setting] == step.answer[setting]:
            continue
        alone = replace(step, recipes=needed, vary=((setting, values),), vary_seed=False)
        variants = map(alone.for_variant, range(1, min(len(values), VARIANTS_TRIED) + 1))
        with suppress(LabError):  # choosing such a variant will say what is wrong with it
            if any(variant.numbers != alone.numbers for variant in variants):
                names.append(setting.label)
    return names


def _faults_of_unit(estimate: Estimate) -> list[str]:
    """The right answer and its tolerance are shares, even where the student types per cent."""
    found = []
    right = estimate.right
    within = estimate.within
    if estimate.percent and not isinstance(right, str) and abs(right) > 1:
        found.append(
            f"The right answer {right:g} stands for {100 * right:g}%. Write {right / 100:g} for "
            f"{right:g}%, or do not ask in per cent."
        )
    if estimate.percent and not estimate.relative and within >= 1:
        found.append(
            f"The tolerance {within:g} stands for {100 * within:g} percentage points. Write "
            f"{within / 100:g} to allow {within:g}."
        )
    return found


def _faults_of_goal(step: Step, goal: Goal) -> list[str]:
    found: list[str] = []
    step.goal_recipes(step.question, found.append)
    found += _faults_of_fields(step, goal)
    if any(f"{{{REACHED}{end}" in step.ask for end in ":}"):
        found.append(f"The question cannot quote {{{REACHED}}}, which is known only after Check.")
    for bound in (goal.at_most, goal.at_least):
        if goal.percent and isinstance(bound, int | float) and abs(bound) > 1:
            found.append(
                f"The bound {bound:g} stands for {100 * bound:g}%. Write {bound / 100:g} for "
                f"{bound:g}%, or do not show the goal in per cent."
            )
    return found


def _faults_of_fields(step: Step, goal: Goal) -> list[str]:
    """The student must be able to change each field, and the goal must depend on it."""
    found = []
    question = step.question
    read = step.goal_reads
    scene = scene_of(question)
    offered = {*scene.settings, *scene.controls.by_hand, *scene.cursors}
    of_points = added_points.fields_of(question) if goal.may_add else ()
    for setting in goal.may_set:
        names = {setting, setting.whole} if isinstance(setting, Component) else {setting}
        if not names & offered:
            found.append(f"may_set names {setting.path}, which the question's scene cannot change.")
        elif not names & read:
            found.append(f"The goal does not depend on {setting.path}. Leave it out of may_set.")
        elif setting in of_points:
            found.append(f"Adding points changes {setting.path}. Leave it out of may_set.")
    if goal.may_add and not of_points:
        found.append("No points can be added in the question's scene. Leave out may_add.")
    elif goal.may_add and not read.intersection(of_points):
        found.append("The goal does not depend on the points. Leave out may_add.")
    return found


def _faults_of_plot(step: Step) -> list[str]:
    """A pick needs its plot while asking. A sketch needs it afterwards too, for the true curve."""
    views = {"question": step.question}
    if isinstance(step.response, Sketch):
        views["answer"] = step.answer
    shown = {key: [view.name for view in visible_views(lab)] for key, lab in views.items()}
    return [
        f"The answer is given on the plot {step.plot_name[:40]}, but the {key}'s view shows only "
        f"{with_and(names)}."
        for key, names in shown.items()
        if step.plot_name not in names
    ]

"""Faults with which a step would give a wrong number, or mark a right answer as wrong.

The editor saves no step that has one, and a file of version 3 that has one does not open. An older
file opens with a notice.
"""

from contextlib import suppress
from dataclasses import replace

from app.errors import LabError
from app.lessons.model import Step
from app.lessons.questions import Choose, Estimate
from app.lessons.recipes import parse_recipes
from app.model.lab import Shared
from app.words import with_and

VARIANTS_TRIED = 20


def faults(step: Step) -> list[str]:
    """A message for each fault, which says how to mend it. The step must have been `checked`."""
    found: list[str] = []
    parse_recipes(dict(step.recipes), step.answer, found.append)
    if isinstance(step.response, Estimate):
        found += _faults_of_unit(step.response)
        # A file need not vouch for a choice, since most are about what all variants share.
        if (varied := varied_beside_fixed_answer(step)) and not step.same_answer:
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
    if not isinstance(step.response, Choose | Estimate) or isinstance(step.response.right, str):
        return []
    varied = [setting for setting, values in step.vary if set(values) != {step.answer[setting]}]
    if step.vary_seed:
        varied.append(Shared.seed)
    return [setting.label for setting in varied]


def _varied_out_of_sight(step: Step) -> list[str]:
    """The names of varied settings on which the right answer depends, but the question does not."""
    if not isinstance(step.response, Choose | Estimate):
        return []
    asked = " ".join((step.ask, *step.choices))
    if any(f"{{{name}{end}" in asked for name in step.numbers for end in ":}"):
        return []  # a number in the question may tell the student
    needed = step.recipes_for(str(step.response.right).split())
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

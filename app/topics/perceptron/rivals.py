"""Rules in a simulation: which of them apply, their theory, and what to say of their results."""

from collections.abc import Iterable

from app.model.lab import Lab
from app.running.experiment import Result
from app.scenes.learners import RULES, Beliefs, Learner, Rule
from app.scenes.run_columns import rule_notices
from app.topics.perceptron.settings import Penalty, Simulation
from numerics.arrays import Floats
from numerics.learners.examples import Fit
from numerics.perceptron.batch_theory import Errors


def beliefs_of(lab: Lab, draft: bool = False) -> Beliefs:
    return Beliefs(lab.noise, lab.weights, lab[Penalty.penalty], draft)


def _applies(rule: Rule, lab: Lab) -> bool:
    return not (rule.needs_independent_inputs and lab[Simulation.inputs] == "correlated")


def fits_of(rules: Iterable[Rule], lab: Lab, beliefs: Beliefs) -> dict[str, Fit]:
    return {rule.key: rule.fit(beliefs) for rule in rules if _applies(rule, lab)}


def theories_of(rules: Iterable[Rule], alpha: Floats, beliefs: Beliefs) -> dict[Learner, Errors]:
    return {rule: errors for rule in rules if (errors := rule.theory(alpha, beliefs))}


def remarks(run: Result, rules: Iterable[Rule]) -> list[str]:
    found = []
    for rule in rules:
        if _applies(rule, run.lab):
            found += rule_notices(run, rule, "delta", "α", "trials")
        else:
            found.append(f"{rule} is left out, as it needs independent inputs.")
    return found


def any_penalised(keys: Iterable[str]) -> bool:
    """Whether the penalty matters to any of these rules."""
    return any(RULES[key].penalised for key in keys)

"""Train learners at finite N, and score them on inputs that they have not seen."""

from dataclasses import dataclass, replace

import numpy as np

from app.model.lab import Lab
from app.model.settings import Setting
from app.plotting.marks import Dots, Mark, crossed_out
from app.plotting.plot import Value
from app.running.experiment import Stream
from app.running.trials import Plan, TrialExperiment, TrialResult, provenance, repeat
from app.scenes.learners import AMP, BAYES, RULES, Learner, Rule, voters
from app.scenes.run_columns import listed, unreliable
from app.topics.perceptron.checks import check_simulation, setup_of
from app.topics.perceptron.rivals import beliefs_of, fits_of, remarks, theories_of
from app.topics.perceptron.settings import SIMULATION_READS, Curves, Inputs, Penalty, Simulation
from app.topics.perceptron.theory import AsPlotted, error_columns, predict
from app.topics.perceptron.wrong_noise import assumed_noise, assumes_wrong_noise, theory_notices
from app.words import counted
from numerics.arrays import Floats
from numerics.perceptron import failures
from numerics.perceptron.voting import bounded_errors
from numerics.steps import Steps
from numerics.tally import Tally


@dataclass(frozen=True, eq=False)
class Simulated(TrialResult):
    learners: tuple[Learner, ...]

    @property
    def notices(self) -> list[str]:
        if self.lab[Simulation.inputs] == "correlated":
            return self.run_notices
        return theory_notices(self.lab, self["stability"]) + self.run_notices

    @property
    def run_notices(self) -> list[str]:
        """Those that a plot's caption does not give."""
        notices = []
        if self.lab[Simulation.inputs] == "correlated":
            notices.append("The theory's curves against α do not hold for correlated inputs.")
        if self.unmixed_notice:
            notices.append(self.unmixed_notice)
        return notices + remarks(self, chosen_rules(self.lab))

    @property
    def unmixed_notice(self) -> str:
        rows = self["mixed"] == 0
        if not rows.any():
            return ""
        share = f"{100 * self['failed_share'][rows].max():.3g}%"
        if rows.sum() > 1:
            share = f"up to {share}"
        where = listed("α", self["alpha"][rows])
        return f"Unreliable, as the sampler did not mix in {share} of the trials: {where}."


def chosen_rules(lab: Lab) -> list[Rule]:
    return [RULES[key] for key in lab[Simulation.rivals]]


def check(lab: Lab) -> None:
    check_simulation(lab, max(lab[Simulation.alpha]))


def rule_theories(lab: Lab, alpha: Floats) -> dict[Learner, Floats]:
    found = theories_of(chosen_rules(lab), alpha, beliefs_of(lab))
    deltas = {rule: errors.test for rule, errors in found.items()}
    passing = RULES[AMP.key]
    if assumes_wrong_noise(lab) and passing in deltas:
        # It is the one rule that is told the noise. It finds the vote, where that is stable.
        predicted = predict(lab, alpha)
        deltas[passing] = np.where(predicted.stability <= 1, predicted.deltas[BAYES], np.nan)
    return deltas


def _theory(lab: Lab, alpha: Floats) -> dict[str, Floats]:
    predicted = predict(lab, alpha, lab[Curves.committee])
    theory = error_columns("delta", predicted.deltas | rule_theories(lab, alpha))
    theory |= {"q": predicted.q, "r": predicted.r, "stability": predicted.stability}
    if lab[Simulation.inputs] == "correlated":
        return dict.fromkeys(theory, np.full(len(alpha), np.nan))
    return theory


def compute(lab: Lab) -> Stream[Simulated]:
    check(lab)
    from numerics.perceptron.trial import score_trial, trial_bytes  # Numba loads slowly

    dimension = lab[Simulation.dimension]
    sizes = tuple(dict.fromkeys(lab[Curves.committee]))
    examples = [round(alpha * dimension) for alpha in lab[Simulation.alpha]]
    rules = chosen_rules(lab)
    fits = fits_of(rules, lab, beliefs_of(lab)._replace(noise=assumed_noise(lab)))
    learners = (*voters(sizes), *rules)
    iterative = [rule.key for rule in rules if rule.iterative]
    names = [*(f"delta_{learner.key}" for learner in learners), "q", "r"]
    sampled = len(voters(sizes)) + 2  # the values that come from the sampler, with q and r
    theory = _theory(lab, np.array(examples) / dimension)

    def trial(m: int, rng: np.random.Generator) -> Steps[Floats]:
        """A value for each of `names`, then for each of `iterative`, then the sampler's record."""
        scores = yield from score_trial(setup_of(lab, m), sizes, fits, rng)
        votes = [scores.gibbs, *scores.committees, scores.bayes]
        overlaps = [scores.q, scores.r]
        record = failures.record(np.array([*votes, *overlaps]), scores.mixed)
        deltas = [scores.rules.get(rule.key, np.nan) for rule in rules]
        unconverged = [key in scores.unconverged for key in iterative]
        return np.array([*votes, *deltas, *overlaps, *unconverged, *record])

    def report(tally: Tally) -> Simulated:
        columns = {"alpha": np.array(lab[Simulation.alpha]), "m": np.array(examples)}
        means = tally.means.T
        bars = tally.standard_errors.T
        deltas = slice(len(learners))
        means[deltas], bars[deltas] = bounded_errors(means[deltas], bars[deltas])
        for name, mean, error in zip(names, means, bars, strict=False):
            columns |= {name: mean, f"{name}_se": error}
            if name in theory:
                columns[f"{name}_theory"] = theory[name]
        columns |= {f"unconverged_{key}": means[len(names) + n] for n, key in enumerate(iterative)}
        columns["stability"] = theory["stability"]
        columns |= failures.judge(tally, sampled).columns()
        return Simulated(lab, {**columns, **provenance(lab, tally.counts)}, tally.sweeps, learners)

    width = len(names) + len(iterative) + failures.record_width(sampled)
    plan = Plan(examples, width, trial, trial_bytes(setup_of(lab, max(examples))))
    yield from repeat(SIMULATE, lab, plan, report)


SIMULATE: TrialExperiment[Simulated] = TrialExperiment(
    "simulate",
    (Simulation.alpha, Curves.committee, Simulation.rivals, Penalty.penalty, *SIMULATION_READS),
    compute,
    trials=Simulation.trials,
    stop_at=Simulation.stop_at,
    check=check,
)


def error_dots(learner: Learner, x: Floats, y: Floats, error: Floats | None) -> Dots:
    """A learner's simulated errors. They are measured on new inputs, and so they are hollow."""
    return Dots(
        learner.key, learner.colour, x, y, error=error, shape=learner.shape, hollow=True, size=1.2
    )


def simulated_dots(x: Floats, run: Simulated, as_plotted: AsPlotted = np.asarray) -> list[Mark]:
    """Points with error bars, or crosses where the sampler or a fit did not converge."""
    marks: list[Mark] = []
    for learner in run.learners:
        delta = run[f"delta_{learner.key}"]
        y = as_plotted(delta)
        error = as_plotted(delta + run[f"delta_{learner.key}_se"]) - y
        dots = replace(error_dots(learner, x, y, error), label=learner.label)
        marks += crossed_out(dots, unreliable(run, learner))
    if any(unreliable(run, learner).any() for learner in run.learners):
        marks.append(Dots("unmixed", "ink", x[:0], x[:0], shape="cross", label="Unreliable"))
    return marks


def run_value(run: TrialResult, dimension: Setting[int] = Simulation.dimension) -> Value:
    """How large a simulation is, and how far it has come."""
    trials = counted(max(run.done, 1), "trial")
    return Value("Simulated", f"N = {run.lab[dimension]:,}, {trials}")


_INPUTS: dict[Inputs, str] = {"cube": "±1 inputs", "correlated": "correlated inputs"}


def simulation_value(run: Simulated) -> Value:
    """The same for `SIMULATE`, whose inputs are named if they are not on the sphere."""
    value = run_value(run)
    inputs = _INPUTS.get(run.lab[Simulation.inputs])
    return Value(f"{value.label} with {inputs}", value.text) if inputs else value

"""The batch rules against their theory, and against scikit-learn: python -m tests.benchmarks.rules

The comparison needs `pip install scikit-learn`.
"""

import os
import time
import warnings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import sys

import numpy as np

from app.scenes.learners import Beliefs
from app.topics.perceptron.batch_rules import TOPIC
from numerics.perceptron.rule_trial import rule_trial
from numerics.perceptron.task import Setup, draw_task
from numerics.steps import finish

N, PENALTY = 200, 0.1
RULES = {rule.key: rule for rule in TOPIC.rules}


def gaps(alpha, noise, trials, fitted_penalty=PENALTY):
    """Each rule's larger gap to its theory, in units of three standard errors plus 0.01."""
    beliefs, setup = (
        Beliefs(noise, "sphere", PENALTY),
        Setup(N, round(alpha * N), noise, noise, "sphere", "sphere"),
    )
    theories = {
        key: t for key, rule in RULES.items() if (t := rule.theory(np.array([alpha]), beliefs))
    }
    fits = {key: RULES[key].fit(beliefs._replace(penalty=fitted_penalty)) for key in theories}
    runs = [finish(rule_trial(setup, fits, np.random.default_rng(seed))) for seed in range(trials)]
    found = {}
    for key, expected in theories.items():
        scores = np.array([run[key][:2] for run in runs])
        allowed = 3 * scores.std(axis=0, ddof=1) / np.sqrt(trials) + 0.01
        found[key] = np.max(np.abs(scores.mean(axis=0) - np.ravel(expected)) / allowed)
    return found


def timed(fit):
    times = []
    for _ in range(5):
        began = time.perf_counter()
        weights = fit()
        times.append(time.perf_counter() - began)
    return min(times), np.ravel(weights)


def peers():
    """For each rule, scikit-learn's solvers, each from a tolerance to a model."""
    from sklearn.linear_model import LogisticRegression, Ridge
    from sklearn.svm import LinearSVC

    plain = {"fit_intercept": False, "max_iter": 100_000}
    return {
        "ridge": [
            lambda tol, s=s: Ridge(PENALTY, solver=s, tol=tol, **plain)
            for s in ("cholesky", "lsqr", "sparse_cg")
        ],
        "logistic": [
            lambda tol, s=s: LogisticRegression(C=1 / PENALTY, solver=s, tol=tol, **plain)
            for s in ("lbfgs", "newton-cg", "newton-cholesky", "liblinear")
        ],
        "margin": [lambda tol: LinearSVC(C=1e6, loss="hinge", tol=tol, **plain)],
    }


def race(key, solvers, seed):
    setup = Setup(N, 4 * N, 0, 0, "sphere", "sphere")
    _, examples = finish(draw_task(setup, np.random.default_rng(seed)))
    given, fit = (
        (examples.inputs / np.sqrt(N), examples.labels),
        RULES[key].fit(Beliefs(0, "sphere", PENALTY)),
    )
    exact = solvers[0](1e-10).fit(*given).coef_.ravel()

    def error(weights):
        if key == "margin":  # only its direction is defined
            weights = weights * np.linalg.norm(exact) / np.linalg.norm(weights)
        return np.linalg.norm(weights - exact) / np.linalg.norm(exact)

    theirs = []
    for solver in solvers:
        for tol in 10.0 ** -np.arange(1, 10):
            if error(solver(tol).fit(*given).coef_.ravel()) < 1e-4:
                theirs.append(timed(lambda s=solver, t=tol: s(t).fit(*given).coef_)[0])
                break
    ours, weights = timed(lambda: finish(fit(examples)).weights)
    return min(theirs) / ours, 1e3 * ours, error(weights)


def main(*chosen):
    warnings.simplefilter("ignore")
    for key, solvers in peers().items():
        if chosen and key not in chosen:
            continue
        ratio, ms, error = np.transpose([race(key, solvers, seed) for seed in range(5)])
        print(
            f"{key}: {np.median(ratio):.1f} times as fast as scikit-learn's quickest "
            f"({np.median(ms):.1f} ms), with weights within {error.max():.0e}"
        )
    for noise in () if chosen else (0, 0.1):
        for alpha in (0.5, 0.75, 1.5, 2, 4, 10):
            found = gaps(alpha, noise, trials=40)
            print(f"λ = {noise}, α = {alpha}:", *(f"{key} {gap:.2f}" for key, gap in found.items()))


if __name__ == "__main__":
    main(*sys.argv[1:])

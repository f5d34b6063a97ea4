"""The share of wrong labels that the students of a table expect."""

from app.model.lab import Lab
from app.scenes.navigation import Navigation
from app.topics.real_data.settings import Real
from numerics.learners.examples import Examples
from numerics.steps import Steps
from numerics.tables.assumed_noise import FEWEST_EXAMPLES, LEAST_NOISE, estimated_noise


def fixed_noise(lab: Lab, *, real_labels: bool = True) -> float:
    """The assumed noise wherever it is not estimated."""
    given = lab[Real.assumed_noise]
    if isinstance(given, float):
        return given
    return max(lab.noise, LEAST_NOISE) if real_labels else lab.noise


def is_estimated(lab: Lab, examples: int, *, real_labels: bool = True) -> bool:
    """A random teacher's noise is known, so it needs no estimate."""
    return lab[Real.assumed_noise] is None and real_labels and examples >= FEWEST_EXAMPLES


def assumed_noise(
    lab: Lab, train: Examples, *, real_labels: bool = True, draft: bool = False
) -> Steps[float]:
    if is_estimated(lab, len(train.labels), real_labels=real_labels):
        return (yield from estimated_noise(train, draft=draft))
    return fixed_noise(lab, real_labels=real_labels)


def tells_of_noise(lab: Lab) -> bool:
    """Subtitles leave the method out in a lesson's step that names its controls, but not this."""
    named = lab[Navigation.controls]
    return not named or Real.assumed_noise.path in named

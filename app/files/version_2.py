"""Settings as versions 1 and 2 of the lab and lesson formats have them, converted to today's."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from app.model.lab import DEFAULT, Lab
from app.model.settings import by_name

# Each scene of release 2 that is gone, and the `view.*` settings that show the same plots, as in
#     "old-name": {"view.scene": "new-name", "view.mode": "three", "view.plots": ["a", "b"]},
OLD_SCENES: dict[str, dict[str, Any]] = {
    # Perceptron curves: version space
    # Perceptron curves: the others
    # Y-density
    # Line learner
    # Noise and priors
    # Real data
}


@cache
def old_defaults() -> Lab:
    """What such a file means by a setting that it leaves out."""
    old = {"prior": "uniform", "data.true_line": (0, 0.5), "view.scene": "learning-curves"}
    return DEFAULT.edit(by_name(old))


def is_on(switch: Any) -> bool:
    """A switch is written as a truth value, or as text."""
    return str(switch).strip().lower() == "true"


def upgraded_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The prior was a slope and an intercept, under a switch for the prior of any line."""
    settings = dict(settings)
    if "prior.any" in settings:
        if is_on(settings.pop("prior.any")):
            settings.pop("prior.slope", None)
            settings.pop("prior.intercept", None)
            settings["prior"] = "any"
        elif not settings.keys() & {"prior.slope", "prior.intercept"}:
            settings["prior"] = "uniform"
    if "view.controls" in settings:
        settings["view.controls"] = upgraded_controls(settings["view.controls"])
    return settings


def upgraded_controls(controls: Any) -> Any:
    """The choice of a named prior belonged to the control of the slope."""
    if isinstance(controls, list):
        return [upgraded_controls(name) for name in controls]
    return controls.replace("prior.slope", "prior") if isinstance(controls, str) else controls

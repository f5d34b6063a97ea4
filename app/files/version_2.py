"""Settings as versions 1 and 2 of the lab and lesson formats have them, converted to today's."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from app.errors import LabError
from app.model.lab import DEFAULT, Lab
from app.model.settings import Setting, by_name
from app.scenes.navigation import Navigation, Place
from app.scenes.registry import SCENES, VIEWS
from app.scenes.scene import FIRST_MODE

# Each scene of release 2 that is gone or opens on other plots, with the settings for its plots.
OLD_SCENES: dict[str, dict[str, Any]] = {
    # Perceptron curves
    "students": {
        "view.scene": "version-space",
        "view.plots": ["teacher", "students", "circle-errors"],
    },
    "globe": {"view.scene": "version-space", "view.mode": "three"},
    "committee": {"view.scene": "committees", "view.plots": ["committee"]},
    "network": {"view.scene": "committees", "view.plots": ["network"]},
    "free-entropy": {"view.scene": "overlap", "view.plots": ["free-entropy"]},
    "overlaps": {"view.scene": "overlap", "view.plots": ["overlaps"]},
    "hard": {"view.scene": "hard", "view.plots": ["hard", "hard-climb", "hard-phases"]},
    # Y-density
    "y-histogram": {"view.scene": "y-density", "view.mode": "simulated"},
    # Line learner
    "planes": {
        "view.scene": "points-and-lines",
        "view.plots": ["line-points", "line-plane", "line-curves"],
    },
    "steps": {
        "view.scene": "points-and-lines",
        "view.plots": [
            "line-points",
            "line-plane",
            "line-score",
            "line-histogram",
            "line-evidence",
        ],
    },
    "table": {"view.scene": "points-and-lines", "view.plots": ["line-points"], "view.table": True},
    "line-curves": {
        "view.scene": "how-many-examples",
        "view.plots": ["line-points", "line-curves", "line-histogram"],
    },
    "line-trained": {
        "view.scene": "how-many-examples",
        "view.plots": ["line-trained", "line-accuracy"],
    },
    "line-noise": {"view.scene": "how-many-examples", "view.plots": ["line-noise"]},
    # Noise and priors
    "priors": {
        "view.scene": "line-prior",
        "view.plots": [
            "noise-picture",
            "weights-picture",
            "prior-picture",
            "noise-effect",
            "weights-effect",
            "prior-effect",
        ],
    },
    "high-noise": {"view.scene": "noise-cost", "view.plots": ["high-noise"]},
    "coefficient": {"view.scene": "noise-cost", "view.plots": ["coefficient"]},
    # Real data
    "real-claim": {"view.scene": "real-data", "view.plots": ["real-claim"]},
}

DEFAULT_SCENE = "learning-curves"
_TABLE = "table"  # the table of points was among a scene's plots


@cache
def old_defaults() -> Lab:
    """What such a file means by a setting that it leaves out."""
    old = {
        "prior": "uniform",
        "data.true_line": (0, 0.5),
        "view.scene": DEFAULT_SCENE,
        "line.zoom": False,
        "vote.draw": 1,
        "real.assumed_noise": "matched",
    }
    return DEFAULT.edit(by_name(old))


def is_on(switch: Any) -> bool:
    """A switch is written as a truth value, or as text."""
    return str(switch).strip().lower() == "true"


def upgraded_lab(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings of a whole Lab."""
    return upgraded_settings(settings) | upgraded_view({"view.scene": DEFAULT_SCENE, **settings})


def upgraded_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    """All but the scene and its plots, which `upgraded_view` converts together.

    The prior was a slope and an intercept, under a switch for the prior of any line.
    """
    settings = dict(settings)
    if "prior.any" in settings:
        if is_on(settings.pop("prior.any")):
            settings.pop("prior.slope", None)
            settings.pop("prior.intercept", None)
            settings["prior"] = "any"
        elif not settings.keys() & {"prior.slope", "prior.intercept"}:
            settings["prior"] = "uniform"
    if "real.assumed_noise" in settings:
        settings["real.assumed_noise"] = upgraded_assumed_noise(settings["real.assumed_noise"])
    if "view.controls" in settings:
        settings["view.controls"] = upgraded_controls(settings["view.controls"])
    with suppress(LabError):
        if names := _names(Navigation.scenes, settings):
            settings["view.scenes"] = [str(_place_of(name)) for name in names]
    return settings


def upgraded_assumed_noise(noise: Any) -> Any:
    """A table's assumed noise was never estimated: auto meant what matched means now."""
    is_auto = noise is None or str(noise).strip().lower() in ("", "auto")
    return "matched" if is_auto else noise


def upgraded_controls(controls: Any) -> Any:
    """The choice of a named prior belonged to the control of the slope."""
    if isinstance(controls, list):
        return [upgraded_controls(name) for name in controls]
    return controls.replace("prior.slope", "prior") if isinstance(controls, str) else controls


def new_name(scene: Any) -> Any:
    """The scene that has taken in an old one."""
    return _place_of(scene).scene if isinstance(scene, str) else scene


def _place_of(scene: str) -> Place:
    row = OLD_SCENES.get(scene, {})
    plots = tuple(row.get("view.plots", ()))
    return Place(row.get("view.scene", scene), row.get("view.mode", FIRST_MODE), plots)


def _names(setting: Setting[tuple[str, ...]], settings: Mapping[str, Any]) -> tuple[str, ...]:
    value = settings.get(setting.path, ())
    return setting.parse(value) if isinstance(value, str) else setting.check(value)


def upgraded_view(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that show what `view.scene`, `view.plots` and `view.enlarged` once showed.

    A value that never was valid is left as it is, for the reader to refuse.
    """
    old = str(settings["view.scene"]).strip().lower()
    place = _place_of(old)
    try:
        scene = SCENES[place.scene].in_mode(place.mode)
        named = _names(Navigation.plots, settings)
        enlarged = _names(Navigation.enlarged, settings)
    except (KeyError, LabError):
        return {}
    at_first = [view.name for view in scene.layout.views]
    offered = list(place.plots) or at_first
    plots = [name for name in named if name in offered] or offered
    misspelt = [name for name in named if name not in (*VIEWS, _TABLE)]  # a lesson reports these
    had_table = OLD_SCENES.get(old, {}).get("view.table", False)
    limit = [name for name in enlarged if name in (*offered, _TABLE)]
    limit = limit or [name for name in named if name in (*offered, _TABLE)]
    return {
        "view.scene": place.scene,
        "view.mode": place.mode,
        "view.plots": misspelt if plots == at_first else plots + misspelt,
        "view.enlarged": [name for name in enlarged if name in offered],
        "view.table": had_table and (_TABLE in limit or not limit),
    }


def refuse_old_scene(name: str) -> None:
    """Tell someone who names a scene that is gone what to write now."""
    if name in OLD_SCENES and name not in SCENES:
        options = " ".join(
            f"--set {setting.path}={setting.kind.format(value)}"
            for setting, value in by_name(OLD_SCENES[name]).items()
            if isinstance(setting, Setting)
        )
        title = SCENES[new_name(name)].title
        raise LabError(f"The scene {name} is now part of {title}. Write {options}.")

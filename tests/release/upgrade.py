"""The upgrade steps of CHANGELOG.md, which are applied to what earlier releases recorded."""

import re
from collections.abc import Callable
from typing import NamedTuple

WITHOUT_PRIOR = "line-points", "line-rule"


def _is_about_lines(words):
    return words[0] in ("run", "plot") and words[1].startswith(("line-", "prior-"))


def _names(words, *options):
    return any(word.partition("=")[0] in options for word in words)


def _uses_the_default_prior(words):
    named = _names(words, "--lab", "--prior", "--slope", "--intercept")
    has_one = words[0] == "plot" or words[1:2] not in ([name] for name in WITHOUT_PRIOR)
    return _is_about_lines(words) and has_one and not named


def _uses_the_default_line(words):
    return _is_about_lines(words) and not _names(words, "--lab", "--points", "--true-line")


def _shows_the_vote(words):
    is_vote = words[0] == "plot" and words[1].startswith("line-vote")
    return is_vote and not _names(words, "--lab")


def _uses_the_default_assumed_noise(words):
    is_about_tables = words[0] in ("run", "plot") and words[1].startswith("real-")
    named = _names(words, "--lab", "--assumed-noise", "real.assumed_noise")
    return is_about_tables and not named


def _leaves_the_label_of_the_digits_file_open(words):
    """Its pixels have few values too, so they could be the label."""
    return any(word.endswith("digits.csv") for word in words) and not _names(words, "--label")


class Step(NamedTuple):
    applies: Callable[[list[str]], bool]
    with_run: str  # the words to add
    with_plot: str


STEPS = (
    Step(_uses_the_default_prior, "--prior uniform", "--set prior=uniform"),
    Step(_uses_the_default_line, "--true-line 0,0.5", "--set data.true_line=0,0.5"),
    Step(_shows_the_vote, "--set vote.draw=1", "--set vote.draw=1"),
    Step(_leaves_the_label_of_the_digits_file_open, "--label digit", "--label digit"),
    Step(
        _uses_the_default_assumed_noise,
        "--assumed-noise matched",
        "--set real.assumed_noise=matched",
    ),
)
NEW_DEFAULTS = {"line.zoom": "true", "data.true_line": "0.6,0.2", "view.scene": "teacher"}
REPLACED_SETTINGS = {"prior.any": "prior"}
# What to write in place of view.scene=OLD.
MERGED_SCENES = {
    "students": "view.scene=version-space view.plots=teacher,students,circle-errors",
    "globe": "view.scene=version-space view.mode=three",
    "committee": "view.scene=committees view.plots=committee",
    "network": "view.scene=committees view.plots=network",
    "free-entropy": "view.scene=overlap view.plots=free-entropy",
    "overlaps": "view.scene=overlap view.plots=overlaps",
    "hard": "view.scene=hard view.plots=hard,hard-climb,hard-phases",
    "y-histogram": "view.scene=y-density view.mode=simulated",
    "planes": ("view.scene=points-and-lines view.plots=line-points,line-plane,line-curves"),
    "steps": (
        "view.scene=points-and-lines "
        "view.plots=line-points,line-plane,line-score,line-histogram,line-evidence"
    ),
    "table": "view.scene=points-and-lines view.plots=line-points view.table=true",
    "line-curves": (
        "view.scene=how-many-examples view.plots=line-points,line-curves,line-histogram"
    ),
    "line-trained": "view.scene=how-many-examples view.plots=line-trained,line-accuracy",
    "line-noise": "view.scene=how-many-examples view.plots=line-noise",
    "priors": (
        "view.scene=line-prior "
        "view.plots=noise-picture,weights-picture,prior-picture,noise-effect,weights-effect,prior-effect"
    ),
    "high-noise": "view.scene=noise-cost view.plots=high-noise",
    "coefficient": "view.scene=noise-cost view.plots=coefficient",
    "real-claim": "view.scene=real-data view.plots=real-claim",
}


def _new_scene(match):
    return MERGED_SCENES.get(match[1], match[0]).replace(" ", " --set ")


def upgraded_command(line):
    line = re.sub(r"view\.scene=(\S+)", _new_scene, line)
    line = re.sub(r"(assumed[-_]noise[ =])auto", r"\1matched", line)
    words = line.split()
    added = [s.with_plot if words[0] == "plot" else s.with_run for s in STEPS if s.applies(words)]
    return " ".join([line, *added])


def upgraded_defaults(defaults):
    kept = {name: text for name, text in defaults.items() if name not in REPLACED_SETTINGS}
    return {name: NEW_DEFAULTS.get(name, text) for name, text in kept.items()}


def upgraded_settings(settings):
    """Those of a saved lab, as a lab that is saved today has them."""
    settings = dict(settings)
    prior = [settings.pop("prior.slope"), settings.pop("prior.intercept")]
    for path in ("view.scene", "view.scenes", "view.plots"):  # test_old_scenes.py sees to these
        settings.pop(path, None)
    if settings.get("real.assumed_noise", 0) is None:
        settings["real.assumed_noise"] = "matched"
    return settings | {"prior": "any" if settings.pop("prior.any", False) else prior}

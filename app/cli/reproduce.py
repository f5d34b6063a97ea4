"""The command line that draws a view as the window shows it."""

from pathlib import Path
from typing import Any

from app.cli import shell
from app.cli.options import flag_value, flags_of
from app.data.table_settings import TableData
from app.model.lab import DEFAULT, Lab, Shared
from app.model.layouts import LAYOUT_SETTINGS
from app.model.settings import Component
from app.running.experiment import Experiment
from app.running.trials import TrialExperiment
from app.scenes import runs
from app.scenes.hold import held_labs_for
from app.scenes.navigation import home_of, scene_of
from app.scenes.registry import COMMANDS, VIEWS
from app.scenes.view import Legends, View


def _uses_points(view: View, lab: Lab) -> bool:
    return any(Shared.points in each.experiment.reads for each in view.requests(lab).values())


def needs_saved_lab(name: str, lab: Lab) -> bool:
    """Whether flags alone cannot describe it: edited points, the user's table or held curves."""
    if home_of(VIEWS[name]).tab.about_table and lab[TableData.table] == "own":
        return True
    edited = not lab.points.generated or lab.points != lab.generated_points()
    return (_uses_points(VIEWS[name], lab) and edited) or bool(held_labs_for(VIEWS[name], lab))


def _experiment_for(view: View, lab: Lab) -> Experiment[Any] | None:
    """The scene's run, if it has begun and its command draws this view, or the view's namesake."""
    run = runs.run_of(lab)
    namesake = COMMANDS.get(view.name)
    if run and run.if_started(lab) and run.name in COMMANDS and COMMANDS[run.name].view is view:
        return run
    if namesake and not isinstance(namesake.experiment, TrialExperiment):
        return namesake.experiment
    return None


def arguments_for(name: str, lab: Lab, saved: Path | None = None) -> list[str]:
    view = VIEWS[name]
    scene = scene_of(lab)
    experiment = _experiment_for(view, lab)
    run = scene.experiment
    words = ["run", experiment.name] if experiment else ["plot", name]
    output = ["-o", f"{name}.png"]
    if run and experiment is run:
        lab = lab.put(run.trials.to(run.wanted(lab)))
    elif run and (run.wanted(lab) or scene.runs_when_plotted):
        words += ["--set", f"{run.stop_at.path}={run.wanted(lab)}"]
    if saved:
        return [*words, "--lab", str(saved), *output]

    # A component is left out, since its whole setting says the same.
    flags = {f: each for f, each in flags_of(experiment).items() if not isinstance(each, Component)}
    # An idle setting's flag would turn on the switch that it needs, so --set carries it instead.
    idle = home_of(view).controls.implies.keys() & (experiment.unused(lab) if experiment else {})
    flags = {flag: each for flag, each in flags.items() if not idle & {each, each.ends_with}}
    for flag, setting in flags.items():
        if flag_value(lab, setting) != flag_value(DEFAULT, setting):
            words += [flag, flag_value(lab, setting)]
    covered = {*flags.values(), *(setting.ends_with for setting in flags.values())}
    layout = LAYOUT_SETTINGS if _uses_points(view, lab) else ()
    for setting in dict.fromkeys(
        (*scene.settings, *scene.controls.by_hand, *layout, Legends.hidden)
    ):
        if isinstance(setting, Component):
            continue
        if setting not in covered and lab[setting] != setting.default:
            words += ["--set", f"{setting.path}={setting.kind.format(lab[setting])}"]
    return [*words, *output]


def command_for(view: str, lab: Lab, saved: Path | None = None) -> str:
    return shell.joined([*shell.program(), *arguments_for(view, lab, saved)])

"""The command line that draws a view as the window shows it."""

from pathlib import Path
from typing import Any

from app.cli import shell
from app.cli.options import Flags, flag_value, flags_of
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
    """The scene's run, if it has begun and its command draws this view, or one named like it."""
    run = runs.run_of(lab)
    command = COMMANDS.get(view.name)
    if run and run.if_started(lab) and run.name in COMMANDS and COMMANDS[run.name].view is view:
        return run
    if command and not isinstance(command.experiment, TrialExperiment):
        return command.experiment
    return None


def _flags_to_use(experiment: Experiment[Any] | None, view: View, lab: Lab) -> Flags:
    """The experiment's flags, but for two kinds.

    A component is left out, since its whole setting says the same. So is a setting that has no
    effect now, if its flag would turn on the switch that it needs. --set carries that one.
    """
    unused = experiment.unused(lab) if experiment else {}
    switching = home_of(view).controls.implies.keys() & unused
    return {
        flag: setting
        for flag, setting in flags_of(experiment).items()
        if not isinstance(setting, Component) and not switching & {setting, setting.ends_with}
    }


def _setting_arguments(experiment: Experiment[Any] | None, view: View, lab: Lab) -> list[str]:
    """A flag, or else --set, for each of the scene's settings that differs from its default."""
    words = []
    flags = _flags_to_use(experiment, view, lab)
    defaults = DEFAULT.put(COMMANDS[experiment.name].defaults) if experiment else DEFAULT
    for flag, setting in flags.items():
        if flag_value(lab, setting) != flag_value(defaults, setting):
            words += [flag, flag_value(lab, setting)]
    covered = {*flags.values(), *(setting.ends_with for setting in flags.values())}
    scene = scene_of(lab)
    layout = LAYOUT_SETTINGS if _uses_points(view, lab) else ()
    settings = (*scene.settings, *scene.controls.by_hand, *layout, Legends.hidden)
    for setting in dict.fromkeys(settings):
        if isinstance(setting, Component) or setting in covered:
            continue
        if lab[setting] != setting.default:
            words += ["--set", f"{setting.path}={setting.kind.format(lab[setting])}"]
    return words


def arguments_for(name: str, lab: Lab, saved: Path | None = None) -> list[str]:
    """The words after the program's name. With a `saved` lab, that stands for all settings."""
    view = VIEWS[name]
    scene = scene_of(lab)
    experiment = _experiment_for(view, lab)
    run = scene.experiment
    words = ["run", experiment.name] if experiment else ["plot", name]
    if run and experiment is run:
        lab = lab.put(run.trials.to(run.wanted(lab)))
    elif run and runs.draws_run(view, run, lab) and (run.wanted(lab) or scene.runs_when_plotted):
        words += ["--set", f"{run.stop_at.path}={run.wanted(lab)}"]
    words += ["--lab", str(saved)] if saved else _setting_arguments(experiment, view, lab)
    return [*words, "-o", f"{name}.png"]


def command_for(view: str, lab: Lab, saved: Path | None = None) -> str:
    return shell.joined([*shell.program(), *arguments_for(view, lab, saved)])

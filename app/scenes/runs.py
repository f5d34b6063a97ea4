"""Run, Pause and New sample, as edits of the Lab."""

from typing import Any

from app.limits import MAX_TRIALS
from app.model.lab import Lab, Shared
from app.model.settings import Field
from app.running.trials import TrialExperiment
from app.scenes.navigation import scene_of
from app.scenes.registry import scenes_in_each_mode
from app.scenes.view import View


def all_runs() -> list[TrialExperiment[Any]]:
    runs = (scene.run.experiment for scene in scenes_in_each_mode() if scene.run)
    return list(dict.fromkeys(runs))


def run_of(lab: Lab) -> TrialExperiment[Any] | None:
    """The run that belongs to the scene on show."""
    return scene_of(lab).experiment


def stopped_at(lab: Lab, run: TrialExperiment[Any], trials: int) -> Lab:
    return lab.put(run.stop_at.to(trials))


def started(lab: Lab, run: TrialExperiment[Any]) -> Lab:
    return stopped_at(lab, run, MAX_TRIALS)


def draws_run(view: View, run: TrialExperiment[Any], lab: Lab) -> bool:
    """Whether a view would show the run's results. A scene's other plots may not."""
    read: set[Field[Any]] = set()
    view.requests(lab.watched(read))
    return run.stop_at in read


def on_arrival(before: Lab, after: Lab) -> Lab:
    """A quick run starts when its scene is opened."""
    run = scene_of(after).run
    arrived = scene_of(after) is not scene_of(before)
    return started(after, run.experiment) if arrived and run and run.starts_itself else after


def without_outdated_pauses(before: Lab, after: Lab) -> Lab:
    """A paused run is dropped when its settings change. A live one starts again by itself."""
    for run in all_runs():
        if 0 < after[run.stop_at] < MAX_TRIALS and not run.same_run(before, after):
            after = stopped_at(after, run, 0)
    return after


def resampled(lab: Lab) -> Lab:
    """The next seed. Where the scene shows generated points and no run, they are drawn again."""
    lab = lab.put(Shared.seed.to((lab.seed + 1) % 2**32), scene_of(lab).controls.resets)
    if run := run_of(lab):
        return started(lab, run)
    return lab.regenerated() if lab.points.generated and scene_of(lab).tab.about_points else lab

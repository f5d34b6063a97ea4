"""A scene as it is exported: the grid of its plots, and the frames of its animation."""

from collections.abc import Sequence
from typing import Any

from app.errors import LabError
from app.limits import MAX_FRAMES
from app.model.lab import Lab
from app.plotting.layout import PageLayout, Size
from app.running.experiment import Computed
from app.running.trials import TrialExperiment
from app.scenes.navigation import Navigation, home_of, layout_of, scene_of, showing, visible_views
from app.scenes.registry import scenes_in_each_mode
from app.scenes.runs import draws_run, stopped_at
from app.scenes.view import View

_WHOLE_MS = 24_000  # the longest that a timeline plays
_TRIAL_MS = 200  # for each frame of a run


def page_layout(lab: Lab, views: Sequence[View], size: Size) -> PageLayout:
    """The grid on show, less the rows and columns that hold none of these views."""
    layout = layout_of(lab)
    shown = layout.grid
    rows = [r for r, row in enumerate(shown) if any(view in views for view in row)]
    kept = [[(c, view) for c, view in enumerate(shown[r]) if view in views] for r in rows]
    places = {view.name: place for place, view in enumerate(views)}
    grid = tuple(tuple(places[view.name] for _, view in row) for row in kept)
    widths = tuple(layout.widths[c] for c, _ in max(kept, key=len) if layout.widths)
    heights = tuple(layout.heights[r] for r in rows if layout.heights)
    return PageLayout(size, grid, widths, heights)


def _run_on_show(lab: Lab) -> TrialExperiment[Any] | None:
    run = scene_of(lab).experiment
    return run if run and any(draws_run(view, run, lab) for view in visible_views(lab)) else None


def plays(lab: Lab) -> bool:
    """Whether the plots on show can be animated."""
    return bool(scene_of(lab).timeline or _run_on_show(lab))


def playing(view: View, lab: Lab) -> Lab:
    """The Lab with only this view on show, in a scene that can animate it if there is one."""
    homes = [scene for scene in (home_of(view), *scenes_in_each_mode()) if view in scene.views]
    labs = [showing(lab, scene.name, scene.mode_name) for scene in homes]
    if view in scene_of(lab).views:
        labs.insert(0, lab)
    labs = [each.put(Navigation.enlarged.to((view.name,))) for each in labs]
    return next(filter(plays, labs), labs[0])


def steps(first: int, last: int) -> list[int]:
    """Every step, or if there are too many, single steps at first and then ever longer ones."""
    spare = last - first + 1 - MAX_FRAMES
    if spare <= 0:
        return list(range(first, last + 1))
    return [first + n + round(spare * (n / (MAX_FRAMES - 1)) ** 5) for n in range(MAX_FRAMES)]


def frames(lab: Lab, computed: Computed) -> tuple[list[Lab], int]:
    """A Lab for each frame, and the milliseconds for which a frame is shown."""
    scene = scene_of(lab)
    if timeline := scene.timeline:
        request = timeline.request(lab)
        last = timeline.steps(lab, request and computed.get(request))
        labs = [lab.put(timeline.position.to(n)) for n in steps(0, last)]
        return labs, min(timeline.slowest_ms, _WHOLE_MS // len(labs))
    if run := _run_on_show(lab):
        if refusal := run.refusal(lab):
            raise refusal
        trials = run.wanted(lab) or lab[run.trials]
        return [stopped_at(lab, run, n) for n in steps(1, trials)], _TRIAL_MS
    raise LabError(f"{scene.title} has no steps to play and no run here, so it makes no GIF.")

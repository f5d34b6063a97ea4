"""Every scene in each of its modes, drawn without a window and with little computing."""

from dataclasses import fields

import numpy as np
import pytest

from app.model.lab import DEFAULT
from app.model.settings import by_name
from app.running.experiment import Computed
from app.scenes import runs
from app.scenes.navigation import showing, visible_views
from app.scenes.registry import scenes_in_each_mode
from app.scenes.render import render

every_scene = pytest.mark.parametrize(
    "scene", scenes_in_each_mode(), ids=lambda scene: f"{scene.name}:{scene.mode_name}"
)

# Smaller sizes, which make the runs quick.
SMALL = {
    "simulation.dimension": 8,
    "hard.dimension": 50,
    "curved.degrees": (1, 2),
    "curved.runs": 1,
}
COMPUTED = Computed()


def opened(scene):
    """The scene on show, once its run has done two trials."""
    lab = showing(DEFAULT, scene.name, scene.mode_name).edit(by_name(SMALL))
    if run := scene.experiment:
        lab = runs.started(lab.edit(run.trials.to(2)), run)
    return lab


def drawn(lab):
    return [render(view.name, lab, COMPUTED) for view in visible_views(lab)]


def picture(plot):
    """All that is drawn, but for titles, captions and legends, which may merely quote a setting."""

    def look(mark):
        values = (getattr(mark, f.name) for f in fields(mark) if f.name not in ("label", "series"))
        return [each.tobytes() if isinstance(each, np.ndarray) else each for each in values]

    return plot.x, plot.y, plot.cursor, plot.values, [look(mark) for mark in plot.visible]

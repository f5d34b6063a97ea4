"""The monkey's rule for plots: at rest, each equals a fresh computation."""

from app.model.lab import Shared
from app.plotting.columns import csv_text, drawn_columns
from app.plotting.marks import Shade
from app.running.cache import clear_caches
from app.running.experiment import Computed
from app.running.trials import forget_checkpoints
from app.scenes import runs
from app.scenes.render import render
from app.topics.perceptron.message_passing_run import SEARCHES, Hard


def check_plots(driver):
    document = driver.document
    document.amend(shortened_runs(document.lab))
    driver.settle()
    forget_checkpoints()
    clear_caches()
    with_answer = driver.window.workspace.plot_answers.with_answer  # a lesson's picks and sketches
    for name, panel in driver.window.plot_grid.panels.items():
        if panel.isVisible():
            shown = picture_of(panel.plot)
            plot = render(name, document.lab, Computed())
            fresh = picture_of(with_answer(panel.view, plot))
            differing = [
                f"{str(one)[:300]!r} against {str(other)[:300]!r}"
                for one, other in zip(shown, fresh, strict=True)
                if one != other
            ]
            assert not differing, f"{name} is stale: {differing}"
            assert not panel.canvas.status.isVisible()


def shortened_runs(lab):
    """The monkey can ask for hours of simulation, so runs are cut short before the wait."""
    for run in runs.all_runs():
        large = max(lab.get("simulation.dimension"), lab.get("histogram.dimension")) > 150
        most = 0 if large else 2
        if run is SEARCHES:  # a trial takes a second at the usual size
            most = 0 if lab[Hard.dimension] > Hard.dimension.default else 1
        lab = runs.stopped_at(lab, run, min(run.wanted(lab), most))
    held = tuple(each._replace(lab=shortened_runs(each.lab)) for each in lab.held)
    return lab.put(Shared.held.to(held))


def picture_of(plot):
    shades = [mark.values.tobytes() for mark in plot.visible if isinstance(mark, Shade)]
    return (
        plot.title,
        plot.subtitle,
        plot.caption,
        plot.values,
        plot.notice,
        plot.x,
        plot.y,
        csv_text(drawn_columns(plot)),
        shades,
    )

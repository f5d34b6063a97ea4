"""Making a GIF in a thread of its own, behind a progress bar with Cancel."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count

from PySide6.QtWidgets import QWidget

from app.model.lab import Lab
from app.plotting.gif import gif
from app.plotting.layout import PageLayout
from app.plotting.plot import Plot
from app.running.experiment import Computed
from app.scenes.scene_export import frames
from ui.dialogs.progress import CancelledError, ProgressDialog


def make_gif(
    parent: QWidget, lab: Lab, frame_of: Callable[[Lab, Computed], list[Plot]], layout: PageLayout
) -> bytes | None:
    """Returns None if the user cancels."""
    progress = ProgressDialog(parent, "Export animation", total=100)

    def work() -> bytes:
        computed = Computed(on_step=progress.check_cancelled)
        plots = []
        done = count(1)
        labs, pace = frames(lab, computed)

        def advance() -> None:
            """Each frame counts twice: when it is computed, and when it is drawn."""
            progress.report(99 * next(done) // (2 * len(labs)), "Drawing the frames…")

        for each in labs:
            plots.append(frame_of(each, computed))
            advance()
        return gif(plots, layout, pace, advance)

    with suppress(CancelledError), progress:
        return progress.in_thread(work)
    return None

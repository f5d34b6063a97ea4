"""The bar along the bottom: the shared settings, Hold, Run and progress."""

from enum import Enum, auto

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QProgressBar, QSizePolicy, QWidget

from app.model.lab import Shared
from app.running.scheduler import Scheduler
from app.scenes import runs
from app.scenes.hold import held_here, holding, released
from app.scenes.navigation import scene_of, showing, visible_views
from app.scenes.plot_cache import PlotCache
from ui.controls.timeline_player import TimelinePlayer
from ui.document import Document
from ui.icons import IconName, drawn_icon
from ui.widgets import button, named, row


class RunAction(Enum):
    """What the main button does when it is pressed."""

    NOTHING = auto()  # the button is hidden
    RUN = auto()  # start the scene's trials
    PLAY = auto()  # play the scene's timeline
    PAUSE = auto()  # pause either of those
    STOP = auto()  # stop any other work that takes long
    RESUME = auto()  # go on with what was stopped


_CAPTIONS_AND_ICONS: dict[RunAction, tuple[str, IconName]] = {
    RunAction.NOTHING: ("", "play"),
    RunAction.RUN: ("Run", "play"),
    RunAction.PLAY: ("Play", "play"),
    RunAction.PAUSE: ("Pause", "pause"),
    RunAction.STOP: ("Stop", "stop"),
    RunAction.RESUME: ("Resume", "play"),
}
_STATUS = {RunAction.STOP: "Working…", RunAction.RESUME: "Stopped"}


class RunBar(QWidget):
    stopped = Signal()
    resumed = Signal()

    def __init__(
        self,
        document: Document,
        scheduler: Scheduler,
        plot_cache: PlotCache,
        player: TimelinePlayer,
    ) -> None:
        super().__init__()
        self._document = document
        self._scheduler = scheduler
        self._plot_cache = plot_cache
        self._player = player
        self.summary = QLabel()
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hold = button("Hold", self.hold_curves, "Keep a faint copy of these curves (Ctrl+G)")
        self.release = button("Release", self.release_curves, "Remove the held curves")
        self.run = button("Run", self.toggle, "Run or pause (Space)")
        self.replay = button("Replay", self.replay_run, "Run again with the same seed")
        self.resample = button("New sample", self.new_sample, "Draw again with the next seed")
        self.progress = named(QProgressBar(), "Progress")
        self.progress.setTextVisible(False)
        self.count = QLabel(indent=12)
        tools = self.release, self.hold, self.run, self.replay, self.resample
        self.setLayout(row(self.summary, self.count, self.progress, *tools, stretch=self.summary))
        self._run_shown: object = None  # the main button's action and colour

    def _trials_done(self) -> int:
        """How many trials of the scene's run are on show."""
        lab = self._document.lab
        run = runs.run_of(lab)
        return self._plot_cache.trials_done(run, lab) if run else 0

    def _running(self) -> bool:
        lab = self._document.lab
        run = runs.run_of(lab)
        return bool(run and self._plot_cache.shows(run) and self._trials_done() < run.wanted(lab))

    def _working_long(self) -> bool:
        """Whether anything but the scene's own run has kept a worker for long."""
        return any(
            not (self._running() and job.request.experiment.streams)
            for job in self._scheduler.long_jobs
        )

    def _action(self) -> RunAction:
        lab = self._document.lab
        if self._scheduler.stopped:
            return RunAction.RESUME
        if self._running() or self._player.playing:
            return RunAction.PAUSE
        if self._working_long():
            return RunAction.STOP
        if self._player.available and not runs.run_of(lab):
            return RunAction.PLAY
        return RunAction.RUN if runs.scene_to_run(lab) else RunAction.NOTHING

    def toggle(self) -> None:
        """Do what the main button offers."""
        match self._action():
            case RunAction.RUN:
                self._start_run()
            case RunAction.PLAY:
                self._player.toggle()
            case RunAction.PAUSE:
                self._pause()
            case RunAction.STOP:
                self.stop()
            case RunAction.RESUME:
                self.resumed.emit()

    def _start_run(self) -> None:
        """A finished run starts again. A scene with no run leads to its tab's main one."""
        lab = self._document.lab
        run = runs.run_of(lab)
        if run and self._trials_done() == lab[run.trials]:
            self.replay_run()
        elif run:
            self._document.amend(runs.started(lab, run))
        elif (scene := runs.scene_to_run(lab)) and scene.experiment:
            self._document.amend(runs.started(showing(lab, scene.name), scene.experiment))
            self._document.inform(f"Run has opened “{scene}”, which has this tab's simulation.")

    def _pause(self) -> None:
        lab = self._document.lab
        if self._player.playing:
            self._player.pause()
        elif run := runs.run_of(lab):
            self._document.amend(runs.stopped_at(lab, run, self._trials_done()))

    def stop(self) -> None:
        if self._action() is RunAction.PAUSE:
            self._pause()
        if self._working_long():
            self.stopped.emit()

    def replay_run(self) -> None:
        lab = self._document.lab
        if run := runs.run_of(lab):
            self._scheduler.forget(run, lab)
            self._document.amend(runs.started(lab, run))

    def new_sample(self) -> None:
        with self._document.reporting_errors():
            self._document.commit(runs.resampled(self._document.lab))

    def _can_hold(self) -> bool:
        return any(view.held_by for view in visible_views(self._document.lab))

    def hold_curves(self) -> None:
        if self._can_hold():
            self._document.commit(holding(self._document.lab, self._trials_done()))

    def release_curves(self) -> None:
        self._document.commit(released(self._document.lab))

    def refresh(self) -> None:
        lab = self._document.lab
        action = self._action()
        run = runs.run_of(lab)
        scene = scene_of(lab)
        summary = (scene.summary or scene.tab.summary)(lab)
        self.summary.setText(f"Label noise {lab.noise:.4g} · {summary} · seed {lab.seed}")
        self.hold.setVisible(self._can_hold())
        self.release.setVisible(bool(held_here(lab)))
        self.replay.setVisible(run is not None)
        self.resample.setVisible(Shared.seed in scene.settings)
        self.run.setEnabled(not (action is RunAction.RUN and run and run.refusal(lab)))
        self._show_action(action)
        self.progress.setFixedWidth(5 * self.fontMetrics().height())
        if run and run.wanted(lab) and self._plot_cache.shows(run):
            done = self._trials_done()
            total = lab[run.trials]
            self._show_progress(f"{done:,} of {total:,} trials", done, total)
        else:
            self._show_progress(_STATUS.get(action, ""), 0, 0)

    def _show_action(self, action: RunAction) -> None:
        self.run.setVisible(action is not RunAction.NOTHING)
        colour = self.palette().buttonText().color()
        if self._run_shown != (action, colour):
            self._run_shown = action, colour
            caption, icon = _CAPTIONS_AND_ICONS[action]
            self.run.setText(caption)
            self.run.setIcon(drawn_icon(icon, colour))

    def _show_progress(self, text: str, done: int, total: int) -> None:
        """With a total of 0, the bar only says that work goes on."""
        self.count.setText(text)
        self.progress.setVisible(bool(text) and not self._scheduler.stopped)
        self.progress.setMaximum(total if done else 0)
        self.progress.setValue(done)

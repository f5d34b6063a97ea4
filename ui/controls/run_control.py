"""What the main button, New sample and Hold do."""

from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

from app.running.scheduler import Scheduler
from app.scenes import runs
from app.scenes.hold import holding, released
from app.scenes.navigation import scene_of, visible_views
from app.scenes.plot_cache import PlotCache
from ui.controls.timeline_player import TimelinePlayer
from ui.document import Document


class RunAction(Enum):
    """What the main button does when it is pressed."""

    NOTHING = auto()  # the button is hidden
    RUN = auto()  # start the scene's trials
    PLAY = auto()  # play the scene's timeline
    PAUSE = auto()  # pause either of those
    STOP = auto()  # stop any other work that takes long
    RESUME = auto()  # go on with what was stopped


class RunControl(QObject):
    stopped = Signal()
    resumed = Signal()

    def __init__(
        self,
        document: Document,
        scheduler: Scheduler,
        plot_cache: PlotCache,
        player: TimelinePlayer,
    ) -> None:
        super().__init__(document)
        self._document = document
        self._scheduler = scheduler
        self._plot_cache = plot_cache
        self._player = player

    @property
    def trials_done(self) -> int:
        """How many trials of the scene's run are on show."""
        lab = self._document.lab
        run = runs.run_of(lab)
        return self._plot_cache.trials_done(run, lab) if run else 0

    @property
    def shows_trials(self) -> bool:
        """Whether the scene's run has been started, and a plot on show is drawn from it."""
        run = runs.run_of(self._document.lab)
        return bool(run and run.wanted(self._document.lab) and self._plot_cache.shows(run))

    def _running(self) -> bool:
        lab = self._document.lab
        run = runs.run_of(lab)
        return bool(run and self.shows_trials and self.trials_done < run.wanted(lab))

    def _working_long(self) -> bool:
        """Whether anything but the scene's own run has kept a worker for long."""
        return any(
            not (self._running() and job.request.experiment.streams)
            for job in self._scheduler.long_jobs
        )

    @property
    def action(self) -> RunAction:
        """What the main button offers: what the keys do, or Stop while other work takes long."""
        action = self._key_action
        if action not in (RunAction.PAUSE, RunAction.RESUME) and self._working_long():
            return RunAction.STOP
        return action

    @property
    def _key_action(self) -> RunAction:
        """Beside a timeline, a run that starts itself leaves the keys and the button to Play."""
        scene = scene_of(self._document.lab)
        plays = scene.timeline is not None and (scene.run is None or scene.run.starts_itself)
        if self._scheduler.stopped:
            return RunAction.RESUME
        if self._player.playing or (self._running() and not plays):
            return RunAction.PAUSE
        if plays:
            return RunAction.PLAY if self._player.available else RunAction.NOTHING
        lock = self._document.find_lock()
        if (lock and not lock.may_run) or self._document.withholds_run():
            return RunAction.NOTHING
        return RunAction.RUN if scene.run else RunAction.NOTHING

    def press_button(self) -> None:
        self._do(self.action)

    def run_or_pause(self) -> None:
        """For Space and Ctrl+R. They never mean Stop, which has a key of its own."""
        self._do(self._key_action)

    def _do(self, action: RunAction) -> None:
        match action:
            case RunAction.RUN:
                self._start_run()
            case RunAction.PLAY:
                self._player.toggle()
            case RunAction.PAUSE if self._player.playing:
                self._player.pause()
            case RunAction.PAUSE:
                self._pause_run()
            case RunAction.STOP:
                self.stop()
            case RunAction.RESUME:
                self.resumed.emit()

    def _start_run(self) -> None:
        """A finished run starts again."""
        lab = self._document.lab
        run = runs.run_of(lab)
        if run and self.trials_done == lab[run.trials]:
            self.replay_run()
        elif run:
            self._document.amend(runs.started(lab, run))

    def _pause_run(self) -> None:
        lab = self._document.lab
        if run := runs.run_of(lab):
            self._document.amend(runs.stopped_at(lab, run, self.trials_done))

    def stop(self) -> None:
        self._player.pause()
        if self._running():
            self._pause_run()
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

    @property
    def can_hold(self) -> bool:
        return any(view.held_by for view in visible_views(self._document.lab))

    def hold_curves(self) -> None:
        if self.can_hold:
            self._document.commit(holding(self._document.lab, self.trials_done))

    def release_curves(self) -> None:
        self._document.commit(released(self._document.lab))

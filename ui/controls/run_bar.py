"""The bar along the bottom: the scene's values, New sample, and the main button."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QProgressBar, QSizePolicy, QWidget

from app.model.lab import Shared
from app.plotting.plot import Plot
from app.scenes import runs
from app.scenes.hold import held_here
from app.scenes.navigation import Navigation, has_table, scene_of
from app.scenes.view import View
from ui.appearance import Appearance
from ui.controls.run_control import RunAction, RunControl
from ui.controls.values_row import ValuesRow
from ui.document import Document
from ui.icons import IconName, drawn_icon
from ui.theme import GAP, LARGE_GAP, MARGIN, SMALL_GAP, styled
from ui.widgets import button, column, named, row, rule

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
    def __init__(
        self,
        document: Document,
        control: RunControl,
        appearance: Appearance,
        answer_status: QWidget,
    ) -> None:
        super().__init__()
        self._document = document
        self._control = control
        self._appearance = appearance
        self.values = ValuesRow(appearance)
        self.count = styled(QLabel(), "small")
        self.progress = named(QProgressBar(textVisible=False), "Progress")
        self.progress.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hold = button("Hold", control.hold_curves, "Keep a faint copy of the curves (Ctrl+G)")
        self.release = button("Release", control.release_curves, "Remove the held curves")
        self.table = button("Table", self._toggle_table, "List the points (Ctrl+Shift+T)")
        self.table.setCheckable(True)
        self.resample = button("New sample", control.new_sample, "Draw again with the next seed")
        self.run = styled(button("Run", control.press_button), "primary")
        quiet = [styled(each, "link") for each in (self.release, self.hold, self.table)]
        status = column(None, self.count, self.progress, None, gap=SMALL_GAP)
        buttons = *quiet, answer_status, self.resample, self.run
        self._tools = QWidget()
        self._tools.setLayout(row(None, status, *buttons, gap=GAP))
        self._parts = row(self.values, self._tools, gap=SMALL_GAP, stretch=self.values)
        self._layout = column(rule(), self._parts, gap=GAP)
        self._layout.setContentsMargins(MARGIN, 0, MARGIN, GAP + 2)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._run_shown: object = None  # the main button's action and colour
        self._page: object = None
        self._has_two_rows = False

    def _toggle_table(self) -> None:
        self._document.amend(self._document.lab.put(Navigation.table.to(self.table.isChecked())))

    def draw(self, plots: dict[View, Plot], named_values: tuple[str, ...]) -> None:
        lab = self._document.lab
        is_free = self._document.find_lock() is None
        action = self._control.action
        self.values.draw(plots, named_values)
        step_names_controls = self._document.in_lesson and bool(lab[Navigation.controls])
        self.hold.setVisible(is_free and self._control.can_hold and not step_names_controls)
        self.release.setVisible(is_free and bool(held_here(lab)))
        self.table.setVisible(is_free and has_table(lab))
        self.table.setChecked(lab[Navigation.table])
        scene = scene_of(lab)
        uses_seed = Shared.seed in scene.settings and scene.controls.shows(Shared.seed, lab)
        can_resample = uses_seed or bool(scene.controls.resets)
        self.resample.setVisible(is_free and can_resample and not step_names_controls)
        self._show_action(action)
        run = runs.run_of(lab)
        self.run.setEnabled(not (action is RunAction.RUN and run and run.refusal(lab)))
        if run and self._control.shows_trials:
            done = self._control.trials_done
            total = lab[run.trials]
            self._show_progress(f"{done:,} of {total:,} {run.trials.label.lower()}", done, total)
        else:
            self._show_progress(_STATUS.get(action, ""), 0, 0)

    def _show_action(self, action: RunAction) -> None:
        self.run.setVisible(action is not RunAction.NOTHING)
        colour = self._appearance.colours.on_accent
        if self._run_shown != (action, colour):
            self._run_shown = action, colour
            caption, icon = _CAPTIONS_AND_ICONS[action]
            self.run.setText(caption)
            is_stop = action is RunAction.STOP
            self.run.setToolTip("Stop the work (Ctrl+.)" if is_stop else "Start or pause (Space)")
            self.run.setIcon(drawn_icon(icon, QColor(colour)))

    def _show_progress(self, text: str, done: int, total: int) -> None:
        """With a total of 0, the bar only says that work goes on."""
        self.count.setText(text)
        self.count.setVisible(bool(text))
        self.progress.setVisible(bool(text) and self._control.action is not RunAction.RESUME)
        self.progress.setMaximum(total if done else 0)
        self.progress.setValue(done)

    def make_room(self) -> None:
        """If the values need it, the buttons take a row of their own while the scene lasts."""
        page = scene_of(self._document.lab), self._appearance.em, self.width()
        if page != self._page:
            self._page = page
            self._has_two_rows = False
            self.run.setMinimumWidth(5 * self._appearance.em)
            self.run.setIconSize(QSize(self._appearance.em, self._appearance.em))
        needed = self.values.width_needed + self._tools.sizeHint().width() + MARGIN + LARGE_GAP
        self._has_two_rows |= bool(self.values.values) and needed > self.width()
        ways = QBoxLayout.Direction
        direction = ways.TopToBottom if self._has_two_rows else ways.LeftToRight
        if direction != self._parts.direction():
            self._parts.setDirection(direction)
            self._layout.invalidate()
            self.updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.make_room()

    def spare_rooms(self) -> list[QRect]:
        """Where a message may lie: beside the values, or failing that in their place."""
        whole = self.values.geometry().adjusted(0, -SMALL_GAP, -SMALL_GAP, SMALL_GAP)
        return [whole.adjusted(self.values.width_needed, 0, 0, 0), whole]

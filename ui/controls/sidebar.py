"""The tab's scenes and the scene's controls, in a column. A lesson has a strip of a few."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QWidget

from app.model.kinds import Choices, Intercept, Slope, Switch
from app.model.lab import DEFAULT, Lab, Shared
from app.model.settings import Setting
from app.scenes.navigation import (
    NO_CONTROLS,
    PEN,
    Navigation,
    scene_of,
    useful_settings,
    visible_views,
)
from app.scenes.scene import Scene
from ui.appearance import Appearance
from ui.controls.action_button import ActionButton
from ui.controls.editor_choice import editor_for
from ui.controls.mode_switch import ModeSwitch
from ui.controls.pen_chooser import PenChooser
from ui.controls.plot_ticks import PlotTicks
from ui.controls.scene_list import SceneList
from ui.controls.setting_editors import Editor
from ui.controls.timeline_player import TimelinePlayer
from ui.document import Document
from ui.theme import GAP, LARGE_GAP, MARGIN, SMALL_GAP, styled
from ui.widgets import MoreButton, ScrollArea, button, column, row, rule

COLUMN_EMS = 18.5
MOST_IN_STRIP = 3  # where a lesson's step does not choose them
_UNLIMITED = 10_000


class Sidebar(QFrame):
    layout_changed = Signal()  # between the strip and the column

    def __init__(self, document: Document, appearance: Appearance, player: TimelinePlayer) -> None:
        super().__init__()
        self._document = document
        self._appearance = appearance
        self._player = player
        self.scenes = SceneList(document)
        self.modes: ModeSwitch | None = None
        self.controls: dict[str, Editor[Any] | PenChooser] = {}
        self.buttons: list[ActionButton] = []
        self.more: QPushButton | None = None
        self.plot_ticks: PlotTicks | None = None
        self.unfold = styled(button("", self._toggle_column), "link")
        self._top = QWidget()
        self._top.setLayout(column(self.scenes, rule(), gap=GAP))
        self._top.setContentsMargins(GAP + 2, GAP + 2, GAP + 2, 0)
        self._area = ScrollArea()
        self._foot = row(self.unfold)
        self._layout = column(self._top, self._area, self._foot, gap=0, stretch=self._area)
        self.setLayout(self._layout)
        self.is_strip = False
        self._column_wanted = False
        self._more_open = False
        self._built_for: object = None

    def _toggle_column(self) -> None:
        self._column_wanted = not self._column_wanted
        self._more_open = self._column_wanted
        self.layout_changed.emit()

    def show_values(self, lab: Lab) -> None:
        """This is all that a drag needs. No control comes, goes or turns grey."""
        for control in self.controls.values():
            if not control.isHidden():
                control.show_lab(lab)

    def show_lab(self, lab: Lab, *, in_lesson: bool) -> bool:
        """Show the Lab's values, and return whether the controls had to be made anew."""
        scene = scene_of(lab)
        chosen = lab[Navigation.controls] if self._document.in_lesson else ()
        lock = self._document.find_lock()
        if lock and not chosen:
            offered = (each.path for each in scene.settings if lock.has_control_for(each))
            chosen = tuple(offered) or NO_CONTROLS
        can_fold = in_lesson or bool(chosen)
        self.is_strip = lock is not None or (can_fold and not self._column_wanted)
        self.unfold.setText("All controls" if self.is_strip else "Fewer controls")
        self.unfold.setVisible(can_fold and lock is None)
        wanted = scene, chosen, self.is_strip, self.window().size(), self._appearance.em
        rebuilt = wanted != self._built_for
        if rebuilt:
            self._built_for = wanted
            self._build(scene, chosen)
        self._show_controls(lab)
        return rebuilt

    def _show_controls(self, lab: Lab) -> None:
        scene = scene_of(lab)
        useful = useful_settings(lab)
        lock = self._document.find_lock()
        for control in self.controls.values():
            if isinstance(control, Editor):
                control.setVisible(control.setting in useful)
                control.setEnabled(lock is None or lock.has_control_for(control.setting))
            elif isinstance(control, PenChooser):
                control.setVisible(any(view.tool.edits_points for view in visible_views(lab)))
        self.show_values(lab)
        only_named = self.is_strip and bool(lab[Navigation.controls])
        for action in self.buttons:
            action.show_lab(lab, only_named=only_named)
        if self.modes:
            self.modes.show_scene(scene)
        if self.plot_ticks:
            self.plot_ticks.show_lab(lab)
        if self.more:
            folded = [each for each in scene.controls.more if each in useful]
            changed = sum(lab[each] != DEFAULT[each] for each in folded if each is not Shared.seed)
            self.more.setText(f"More ({changed} changed)" if changed else "More")
            self.more.setVisible(bool(folded or self.plot_ticks))

    def _build(self, scene: Scene, chosen: tuple[str, ...]) -> None:
        had_the_keys = self.modes_have_focus
        self.controls = {}
        self.modes = None
        self.more = None
        self.plot_ticks = None
        self.buttons = [ActionButton(action, self._document) for action in scene.controls.actions]
        content = QWidget()
        content.setLayout(self._strip(scene, chosen) if self.is_strip else self._column(scene))
        if old := self._area.takeWidget():
            old.hide()
            old.setParent(self)
            old.deleteLater()  # it may be in the middle of sending this very change
        self._area.setWidget(content)
        self._take_shape(scene, content)
        if had_the_keys and self.modes and scene.mode:
            self.modes.buttons[scene.mode.name].setFocus()

    @property
    def modes_have_focus(self) -> bool:
        return self.modes is not None and self.window().focusWidget() in self.modes.buttons.values()

    @property
    def _column_width(self) -> int:
        return round(min(COLUMN_EMS * self._appearance.em, 0.28 * self.window().width()))

    def _take_shape(self, scene: Scene, content: QWidget) -> None:
        """A strip has one height in every step, so that the plots stay put."""
        em = self._appearance.em
        styled(self, None if self.is_strip else "panel")
        self._top.setVisible(not self.is_strip)
        if self.is_strip:
            self._layout.setDirection(QBoxLayout.Direction.LeftToRight)
            self._foot.setContentsMargins(0, 0, MARGIN, 0)
            height = max(content.sizeHint().height(), 3 * em + LARGE_GAP)
            self.setMinimumSize(0, height)
            self.setMaximumSize(_UNLIMITED, height)
        else:
            self.scenes.show_scene(scene, em)
            self._layout.setDirection(QBoxLayout.Direction.TopToBottom)
            self._foot.setContentsMargins(LARGE_GAP, 0, LARGE_GAP, SMALL_GAP)
            self.setMinimumSize(self._column_width, 0)
            self.setMaximumSize(self._column_width, _UNLIMITED)

    def _editor(self, setting: Setting[Any], scene: Scene) -> Editor[Any]:
        editor = editor_for(setting, scene, self._document, self._player)
        editor.refused.connect(self._scroll_to_error)
        return editor

    def _scroll_to_error(self) -> None:
        if isinstance(editor := self.sender(), Editor):
            self._area.ensureWidgetVisible(editor.error, 0, GAP)

    def _strip(self, scene: Scene, chosen: tuple[str, ...]) -> QBoxLayout:
        """A step's controls, in its order and at a fixed width, so they stay put between steps."""
        settings = {setting.path: setting for setting in scene.settings}
        for name in chosen or self._first_few(scene):
            if name == PEN and scene.edits_points:
                self.controls[name] = PenChooser(self._document)
            elif name in settings:
                self.controls[name] = control = self._editor(settings[name], scene)
                control.compact()
        layout = row(gap=MARGIN)
        layout.setContentsMargins(MARGIN, GAP, GAP, 0)
        for each in self.controls.values():
            each.setMaximumWidth(max(each.sizeHint().width(), 16 * self._appearance.em))
            layout.addWidget(each, 100, Qt.AlignmentFlag.AlignVCenter)
        for action in self.buttons:
            layout.addWidget(action)
        layout.addStretch(1)
        return layout

    def _first_few(self, scene: Scene) -> list[str]:
        """Those of the main controls that take at most two lines, as many as there is room for."""
        tall = Choices, Switch, Slope, Intercept
        paths = [each.path for each in scene.controls.main if not isinstance(each.kind, tall)]
        fitting = self.window().width() // (26 * self._appearance.em) - len(self.buttons)
        return paths[: min(max(fitting, 1), MOST_IN_STRIP)]

    def _column(self, scene: Scene) -> QBoxLayout:
        main: list[QWidget] = []
        if scene.modes:
            self.modes = ModeSwitch(scene, self._document, self._column_width - 2 * LARGE_GAP)
            main.append(self.modes)
        self.controls = {each.path: self._editor(each, scene) for each in scene.settings}
        main += [self.controls[setting.path] for setting in scene.controls.main]
        if scene.edits_points:
            self.controls[PEN] = PenChooser(self._document)
            main.append(self.controls[PEN])
        folded: list[QWidget] = [self.controls[setting.path] for setting in scene.controls.more]
        if scene.layout.more:
            self.plot_ticks = PlotTicks(scene, self._document)
            folded.insert(0, self.plot_ticks)
        gap = GAP + SMALL_GAP
        rest = QWidget()
        rest.setLayout(column(*folded, gap=gap))
        self.more = MoreButton("More settings and plots", rest, opened=self._more_open)
        self.more.toggled.connect(self._remember_more)
        layout = column(*main, *self.buttons, self.more, rest, None, gap=gap)
        layout.setContentsMargins(LARGE_GAP + 2, gap, LARGE_GAP, GAP)
        return layout

    def _remember_more(self, opened: bool) -> None:
        self._more_open = opened

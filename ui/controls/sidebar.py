"""The scene's controls: a column beside the plots, or a strip above them if room is short."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QPushButton, QSizePolicy, QToolButton, QWidget

from app.model.kinds import Choice, Choices, Intercept, Kind, Number, Slope, Switch, WholeNumber
from app.model.lab import Lab
from app.model.settings import EditorName, Setting
from app.scenes.navigation import PEN, Navigation, scene_of, scenes_on
from app.scenes.registry import SCENES
from app.scenes.scene import Scene
from ui.appearance import Appearance
from ui.controls import line_prior_editors, setting_editors, table_editors
from ui.controls.action_button import ActionButton
from ui.controls.inputs import Combo
from ui.controls.pen_chooser import PenChooser
from ui.controls.setting_editors import Editor, TextEditor
from ui.controls.timeline_editor import TimelineEditor
from ui.controls.timeline_player import TimelinePlayer
from ui.document import Document
from ui.widgets import button, column, more_button, row, scroll_area

MOST_IN_STRIP = 3

# The editor for each kind of setting. Any other kind is typed into a TextEditor.
_EDITORS_BY_KIND: dict[type[Kind[Any]], type[Editor[Any]]] = {
    Number: setting_editors.NumberEditor,
    WholeNumber: setting_editors.NumberEditor,
    Choice: setting_editors.ChoiceEditor,
    Choices: setting_editors.ChoicesEditor,
    Switch: setting_editors.SwitchEditor,
    Slope: line_prior_editors.SlopeEditor,
    Intercept: line_prior_editors.InterceptEditor,
}
# What a setting can ask for as its `editor`.
_EDITORS_BY_NAME: dict[EditorName, type[Editor[Any]]] = {
    "box": setting_editors.NumberBox,
    "classes": table_editors.ClassesEditor,
    "features": table_editors.FeaturesEditor,
    "layout": setting_editors.LayoutEditor,
    "named": setting_editors.PresetsEditor,
    "table": table_editors.TableEditor,
}


class Sidebar(QWidget):
    layout_changed = Signal()  # between the strip and the column

    def __init__(self, document: Document, appearance: Appearance, player: TimelinePlayer) -> None:
        super().__init__()
        self._document = document
        self._appearance = appearance
        self._player = player
        self.picker = Combo("What the tab shows")
        self.picker.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.picker.activated.connect(self._pick)
        self.controls: dict[str, Editor[Any] | PenChooser] = {}
        self.buttons: list[ActionButton] = []
        self.more: QToolButton | None = None
        self.links: dict[str, QPushButton] = {}
        self._area = scroll_area()
        self.unfold = button("More", self._toggle_column, "Show all the controls, or only a few")
        self._layout = column(self.picker, self._area, self.unfold)
        self.is_strip = self._column_wanted = False
        self.setLayout(self._layout)
        self._built_for: object = None
        self._more_open = False
        self._chosen: tuple[str, ...] = ()  # the controls that a lesson's step asks for

    def _pick(self) -> None:
        self._document.go_to_scene(self.picker.currentData())

    def _toggle_column(self) -> None:
        self._column_wanted = self._more_open = not self._column_wanted
        self.layout_changed.emit()

    def show_lab(self, lab: Lab, short_of_room: bool) -> bool:
        """Show the Lab's values, and return whether the controls had to be made anew."""
        chosen = lab[Navigation.controls] if self._document.in_lesson else ()
        self.is_strip = (short_of_room or bool(chosen)) and not self._column_wanted
        self._chosen = () if self._column_wanted else chosen
        self.unfold.setText("Fewer controls" if self._column_wanted else "More")
        self.unfold.setVisible(short_of_room or bool(chosen))
        self.picker.setVisible(not self._chosen)
        strip_width = self.window().width() if self.is_strip else None
        wanted = scene_of(lab), self._chosen, strip_width, self._appearance.em
        rebuilt = wanted != self._built_for
        if rebuilt:
            self._built_for = wanted
            self._fill_picker(lab)
            self._build(scene_of(lab))
        for control in self.controls.values():
            control.show_lab(lab)
        for each in self.buttons:
            each.show_lab(lab)
        return rebuilt

    def _fill_picker(self, lab: Lab) -> None:
        self.picker.clear()
        for scene in scenes_on(scene_of(lab).tab):
            self.picker.addItem(scene.title, scene.name)
        self.picker.setCurrentIndex(self.picker.findData(scene_of(lab).name))

    def _control(self, setting: Setting[Any], scene: Scene) -> Editor[Any]:
        if scene.timeline and setting is scene.timeline.position:
            return TimelineEditor(scene.timeline, self._document, self._player)
        if setting.editor:
            return _EDITORS_BY_NAME[setting.editor](setting, self._document)
        return _EDITORS_BY_KIND.get(type(setting.kind), TextEditor)(setting, self._document)

    def _link(self, scene: Scene) -> QPushButton:
        go = partial(self._document.go_to_scene, scene.name)
        return button(f"{scene.title} →", go, scene.question)

    def _build(self, scene: Scene) -> None:
        content = QWidget()
        em = self._appearance.em
        self.picker.setFixedWidth(round(em * (14.5 if self.is_strip else 18.7)))
        self.buttons = [ActionButton(action, self._document) for action in scene.controls.actions]
        if self._chosen:
            self._build_chosen(scene, content)
        elif self.is_strip:
            self._build_strip(scene, content)
        else:
            self._build_column(scene, content)
        if old := self._area.takeWidget():
            old.hide()
            old.setParent(self)
            old.deleteLater()  # it may be in the middle of sending this very change
        self._area.setWidget(content)
        self._take_size(content)

    def _take_size(self, content: QWidget) -> None:
        """A strip has a fixed height, and a column a fixed width."""
        em = self._appearance.em
        unlimited = 10_000
        if self.is_strip:
            self._layout.setDirection(QBoxLayout.Direction.LeftToRight)
            height = max(content.sizeHint().height(), 4 * em if self._chosen else 0)
            self.setMinimumSize(0, height)
            self.setMaximumSize(unlimited, height)
        else:
            self._layout.setDirection(QBoxLayout.Direction.TopToBottom)
            self.setMinimumSize(19 * em, 0)
            self.setMaximumSize(19 * em, unlimited)

    def _build_chosen(self, scene: Scene, content: QWidget) -> None:
        """A step's controls, in its order and at a fixed width, so they stay put between steps."""
        em = self._appearance.em
        settings = {setting.path: setting for setting in scene.settings}
        self.controls = {}
        self.more = None
        self.links = {}
        for name in self._chosen:
            if name == PEN and scene.edits_points:
                self.controls[name] = PenChooser(self._document)
            elif name in settings:
                self.controls[name] = control = self._control(settings[name], scene)
                control.compact()
        layout = row(gap=em)
        for each in self.controls.values():
            each.setMaximumWidth(max(each.minimumSizeHint().width(), 19 * em))
            layout.addWidget(each, 100)
        for action in self.buttons:
            layout.addWidget(action)
        layout.addStretch(1)
        content.setLayout(layout)

    def _build_strip(self, scene: Scene, content: QWidget) -> None:
        """The first few controls of one or two lines, as many as the width has room for."""
        em = self._appearance.em
        layout = row()
        room = self.window().width() - self.picker.width() - 6 * em
        self.controls = {}
        self.more = None
        for each in self.buttons:
            each.show_lab(self._document.lab)
            room -= each.sizeHint().width() + layout.spacing()
            layout.addWidget(each)
        for setting in scene.controls.main:
            if isinstance(setting.kind, Choices | Switch | Slope | Intercept):
                continue
            control = self._control(setting, scene)
            control.compact()
            control.setContentsMargins(em * 2 // 3, 0, 0, 0)
            width = max(control.minimumSizeHint().width(), 11 * em)
            room -= width + layout.spacing()
            if room < 0 or len(self.controls) == MOST_IN_STRIP:
                control.deleteLater()  # its own connections would keep it alive
                break
            control.setMinimumWidth(width)
            control.setMaximumWidth(max(width, 24 * em))
            self.controls[setting.path] = control
            layout.addWidget(control, width, Qt.AlignmentFlag.AlignVCenter)
        layout.addStretch()
        content.setLayout(layout)

    def _build_column(self, scene: Scene, content: QWidget) -> None:
        self.controls = {PEN: PenChooser(self._document)} if scene.edits_points else {}
        self.controls |= {each.path: self._control(each, scene) for each in scene.settings}
        rest = QWidget()
        gap = self._appearance.em * 2 // 3
        hidden = [setting.path for setting in scene.controls.more]
        rest.setLayout(column(*(self.controls[path] for path in hidden), gap=gap))
        self.more = more = more_button("More settings", rest, self._more_open)
        more.toggled.connect(self._remember_more)
        main = (control for path, control in self.controls.items() if path not in hidden)
        self.links = {name: self._link(SCENES[name]) for name in scene.leads_to}
        layout = column(*self.buttons, *main, *self.links.values(), more, rest, None, gap=gap)
        layout.setContentsMargins(0, 4, 4, 0)
        content.setLayout(layout)
        more.setVisible(bool(hidden))

    def _remember_more(self, opened: bool) -> None:
        self._more_open = opened

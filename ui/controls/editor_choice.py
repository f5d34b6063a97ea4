"""Which control a setting gets."""

from typing import Any

from app.model.kinds import Choice, Choices, Intercept, Kind, Number, Slope, Switch, WholeNumber
from app.model.settings import EditorName, Setting
from app.scenes.scene import Scene
from ui.controls import line_prior_editors, setting_editors, table_editors
from ui.controls.setting_editors import Editor, TextEditor
from ui.controls.timeline_editor import TimelineEditor
from ui.controls.timeline_player import TimelinePlayer
from ui.document import Document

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
    "box": setting_editors.NumberBoxEditor,
    "categories": table_editors.CategoriesEditor,
    "classes": table_editors.ClassesEditor,
    "features": table_editors.FeaturesEditor,
    "layout": setting_editors.LayoutEditor,
    "named": setting_editors.PresetsEditor,
    "table": table_editors.TableEditor,
}


def editor_for(
    setting: Setting[Any], scene: Scene, document: Document, player: TimelinePlayer
) -> Editor[Any]:
    if scene.timeline and setting is scene.timeline.position:
        return TimelineEditor(scene.timeline, document, player)
    if setting.editor:
        return _EDITORS_BY_NAME[setting.editor](setting, document)
    return _EDITORS_BY_KIND.get(type(setting.kind), TextEditor)(setting, document)

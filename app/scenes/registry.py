"""Everything that the topics offer, by name. General code finds scenes here, and imports none."""

from typing import TypeVar

from app.scenes.learners import RULES
from app.scenes.scene import FIRST_MODE, Command, Scene, Tab, Topic
from app.scenes.view import View

T = TypeVar("T")

COMMANDS: dict[str, Command] = {}
TABS: dict[str, Tab] = {}
SCENES: dict[str, Scene] = {}
VIEWS: dict[str, View] = {}
MODES: dict[str, str] = {FIRST_MODE: FIRST_MODE}  # scenes may have modes of the same name


class NameTaken(Exception):
    """Two things of one kind have the same name. This is a fault in a topic's code."""


def _add(known: dict[str, T], name: str, new: T, noun: str) -> None:
    if known.setdefault(name, new) is not new:
        raise NameTaken(f"There is already a {noun} named {name!r}.")


def register(topic: Topic) -> None:
    """Tabs, and the scenes of each, appear in the order in which they are registered."""
    for command in topic.commands:
        _add(COMMANDS, command.experiment.name, command, "command")
    for rule in topic.rules:
        _add(RULES, rule.key, rule, "rule")
    for scene in topic.scenes:
        _add(SCENES, scene.name, scene, "scene")
        _add(TABS, scene.tab.name, scene.tab, "tab")
        MODES.update({mode.name: mode.label for mode in scene.modes})
        for view in (view for each in scene.in_each_mode for view in each.views):
            _add(VIEWS, view.name, view, "view")


def scenes_in_each_mode() -> list[Scene]:
    """Every scene, once for each of its modes."""
    return [each for scene in SCENES.values() for each in scene.in_each_mode]

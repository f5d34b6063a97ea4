"""Everything that the topics offer, by name."""

from app.topics import TOPICS
from app.topics.learners import RULES
from app.topics.topic import Command, Scene, Tab, Topic, View

COMMANDS: dict[str, Command] = {}
TABS: dict[str, Tab] = {}
SCENES: dict[str, Scene] = {}
VIEWS: dict[str, View] = {}


def register(topic: Topic) -> None:
    COMMANDS.update((command.experiment.name, command) for command in topic.commands)
    RULES.update((rule.key, rule) for rule in topic.rules)
    for scene in topic.scenes:
        SCENES[scene.name], TABS[scene.tab.name] = scene, scene.tab
        VIEWS.update((view.name, view) for view in scene.views)


for _topic in TOPICS:
    register(_topic)

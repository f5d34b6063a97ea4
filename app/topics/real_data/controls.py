"""The controls that the scenes of this tab have in common."""

from app.data.table_settings import TableData
from app.model.lab import Lab
from app.model.settings import Changes, Settings, defaults_of
from app.scenes.scene import Action

CLASSES: Settings = TableData.positive, TableData.negative


def _without_users_examples(lab: Lab) -> Changes | None:
    if len(lab[TableData.added]) + len(lab[TableData.drawn]) == 0:
        return None
    return defaults_of(TableData.added, TableData.drawn)


TAKE_BACK = Action(
    lambda _: "Take back my examples",
    _without_users_examples,
    "Remove the training examples that you clicked or drew",
)

"""What the scenes of this tab have in common."""

from typing import Any

from app.data.table_settings import TableData
from app.model.settings import Settings, resets_for
from app.scenes.scene import Action, Scene
from app.scenes.view import Cell
from app.topics.real_data.settings import TAB

CLASSES: Settings = TableData.positive, TableData.negative
TAKE_BACK = Action(
    lambda _: "Take back my examples",
    lambda lab: (
        TableData.added.to(()) | TableData.drawn.to(())
        if (*lab[TableData.added], *lab[TableData.drawn])
        else None
    ),
    "Remove the training examples that you clicked or drew",
)


def real_scene(
    name: str,
    title: str,
    grid: tuple[tuple[Cell, ...], ...],
    controls: Settings,
    more: Settings,
    **rest: Any,
) -> Scene:
    implies = TableData.table.to(resets_for("table"))
    return Scene(name, title, TAB, grid, controls, more, group="real data", implies=implies, **rest)

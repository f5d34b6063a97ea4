"""The papers' figures. Each is a Lab, with a note on what to look for."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from app import RESOURCES
from app.model.lab import DEFAULT, Lab, Shared
from app.model.settings import Part
from app.scenes import set_tables
from app.scenes.navigation import Navigation, scene_of, visible_views
from app.scenes.view import Legends, View


@dataclass(frozen=True)
class Figure:
    title: str
    note: str
    settings: Mapping[str, Any]  # as a lesson's `set` has them

    @cached_property
    def lab(self) -> Lab:
        return set_tables.apply(DEFAULT, self.settings)

    @property
    def view(self) -> View:
        return visible_views(self.lab)[0]


@cache
def figures() -> dict[str, Figure]:
    entries = tomllib.loads((RESOURCES / "figures.toml").read_text(encoding="utf-8"))
    return {
        name: Figure(entry["title"], entry["note"], entry["set"]) for name, entry in entries.items()
    }


def _defining_values(lab: Lab, figure: Figure) -> tuple[object, ...]:
    """All of a Lab that bears on whether it shows this figure."""
    scene = scene_of(figure.lab)
    named = [field for field in figure.lab.changed if field.part is Part.SUBJECT]
    fields = *scene.settings, *named, Navigation.plots, Legends.hidden, Shared.held
    values = [lab[field] for field in fields]
    return *values, lab.part(Part.RUNS), lab.points if scene.about_lines else None


@cache
def _figures_of(view: View) -> dict[str, Figure]:
    return {name: figure for name, figure in figures().items() if figure.view is view}


def figure_note(view: View, lab: Lab) -> str:
    """While a view shows exactly a figure, its caption starts with that figure's note."""
    for name, figure in _figures_of(view).items():
        if _defining_values(lab, figure) == _defining_values(figure.lab, figure):
            return f"Figure {name}. {figure.note} "
    return ""

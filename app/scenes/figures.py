"""The papers' figures. Each is a Lab, with a note on what to look for."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from app import RESOURCES
from app.model.lab import DEFAULT, Lab, Shared
from app.model.settings import Field, Part
from app.scenes import set_tables
from app.scenes.navigation import Navigation, scene_of, visible_views
from app.scenes.registry import SCENES
from app.scenes.view import Legends, View
from app.words import figure_label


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

    def is_of(self, view: View) -> bool:
        """The scene is looked at first, since it takes a while to make every figure's Lab."""
        scene = SCENES[self.settings["view"]["scene"]]
        return any(view in each.views for each in scene.in_each_mode) and self.view is view

    @cached_property
    def _defining_fields(self) -> tuple[Field[Any], ...]:
        scene = scene_of(self.lab)
        named = [field for field in self.lab.changed if field.part is Part.SUBJECT]
        points = [Shared.points] if scene.about_lines else []
        return *named, *scene.settings, Navigation.plots, Legends.hidden, Shared.held, *points

    def is_shown_by(self, lab: Lab) -> bool:
        same_values = all(lab[field] == self.lab[field] for field in self._defining_fields)
        return same_values and lab.part(Part.RUNS) == self.lab.part(Part.RUNS)


@cache
def figures() -> dict[str, Figure]:
    entries = tomllib.loads((RESOURCES / "figures.toml").read_text(encoding="utf-8"))
    return {
        name: Figure(entry["title"], entry["note"], entry["set"]) for name, entry in entries.items()
    }


@cache
def _figures_of(view: View) -> dict[str, Figure]:
    return {name: figure for name, figure in figures().items() if figure.is_of(view)}


def figure_note(view: View, lab: Lab) -> str:
    """While a view shows exactly a figure, its caption starts with that figure's note."""
    for name, figure in _figures_of(view).items():
        if figure.is_shown_by(lab):
            return f"{figure_label(name)}. {figure.note} "
    return ""

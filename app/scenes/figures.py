"""The papers' figures. Each is a Lab, with a note on what to look for."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from app import RESOURCES
from app.model.lab import DEFAULT, Lab
from app.model.settings import Part
from app.scenes import presets
from app.scenes.navigation import visible_views
from app.topics.topic import View


@dataclass(frozen=True)
class Figure:
    title: str
    note: str
    settings: Mapping[str, Any]  # as a lesson's `set` has them

    @cached_property
    def lab(self) -> Lab:
        return presets.apply(DEFAULT, self.settings)

    @property
    def view(self) -> View:
        return visible_views(self.lab)[0]


@cache
def figures() -> dict[str, Figure]:
    entries = tomllib.loads((RESOURCES / "figures.toml").read_text(encoding="utf-8"))
    return {
        name: Figure(entry["title"], entry["note"], entry["set"]) for name, entry in entries.items()
    }


def _without_navigation(lab: Lab) -> tuple[Lab, Lab]:
    return lab.part(Part.SUBJECT), lab.part(Part.RUNS)


@cache
def _notes_of(view: View) -> dict[tuple[Lab, Lab], str]:
    return {
        _without_navigation(figure.lab): f"Figure {name}. {figure.note} "
        for name, figure in figures().items()
        if figure.view is view
    }


def figure_note(view: View, lab: Lab) -> str:
    """While a view shows exactly a figure, its caption starts with that figure's note."""
    notes = _notes_of(view)
    return notes.get(_without_navigation(lab), "") if notes else ""

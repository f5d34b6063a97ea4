"""The button Show an example."""

from app.data.seen_points import fresh_layout
from app.model.lab import Lab, Shared
from app.model.layouts import Data, PointLayout
from app.model.settings import NO_CHANGES, Changes
from app.scenes.scene import Action


def example_changes(
    layout: PointLayout, *, count: int, noise: float = 0.0, seed: int = 1
) -> Changes:
    """The edit that replaces the points with a layout's."""
    data = Data.count.to(count) | Shared.noise.to(noise) | Shared.seed.to(seed)
    return fresh_layout(layout) | data


def show_an_example(points: Changes, settings: Changes = NO_CHANGES, *, tip: str) -> Action:
    """One click, which Undo takes back. It has nothing to do while the example is on show."""
    example = points | settings
    chosen = {field: value for field, value in example.items() if field is not Shared.points}

    def changes(lab: Lab) -> Changes | None:
        is_set = all(lab[field] == value for field, value in chosen.items())
        return None if is_set and lab.points == lab.generated_points() else example

    return Action(lambda _: "Show an example", changes, tip)

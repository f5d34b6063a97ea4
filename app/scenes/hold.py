"""Hold, for every view: draw it again from each held Lab, and lay the marks under the live ones."""

from dataclasses import replace
from typing import Any

import numpy as np

from app.limits import MAX_HELD
from app.model.kinds import Numbers
from app.model.lab import Held, Lab, Shared
from app.model.settings import SETTINGS, Setting
from app.plotting.marks import Curve, Dash, Dots, Mark, Shape
from app.plotting.plot import Plot
from app.scenes.navigation import scene_of
from app.scenes.runs import run_of, stopped_at
from app.scenes.view import Trait, View

_STYLES: list[tuple[Dash, Shape]] = [
    ("dashed", "square"),
    ("dotted", "diamond"),
    ("dash-dot", "triangle"),
    ("long", "wedge"),
]


def held_here(lab: Lab) -> list[Lab]:
    return [held_lab for tab, held_lab in lab.held if tab == scene_of(lab).tab.name]


def released(lab: Lab) -> Lab:
    others = tuple(held for held in lab.held if held.tab != scene_of(lab).tab.name)
    return lab.put(Shared.held.to(others))


def holding(lab: Lab, trials_done: int | None = None) -> Lab:
    """Hold this tab's curves, and its run as far as it has gone. The oldest copy makes room."""
    held_lab = lab.put(Shared.held.to(()))
    if trials_done is not None and (run := run_of(lab)):
        held_lab = stopped_at(held_lab, run, trials_done)
    held_labs = [*(other for other in held_here(lab) if other != held_lab), held_lab][-MAX_HELD:]
    kept = tuple(Held(scene_of(lab).tab.name, each) for each in held_labs)
    return lab.put(Shared.held.to(released(lab).held + kept))


def held_labs_for(view: View, lab: Lab) -> list[Lab]:
    """The held Labs as this view draws them: on the live axes, and without its guides."""
    held_labs = held_here(lab)[:MAX_HELD] if view.held_by else []
    if not held_labs:
        return []
    axes = [setting.to(lab[setting]) for setting in SETTINGS.values() if setting.frames_plot]
    return [held_lab.put(*axes, view.when_held) for held_lab in held_labs]


def _as_trait(setting: Setting[Any]) -> Trait:
    def describe(lab: Lab) -> str:
        value = lab[setting]
        text = f"{value:.4g}" if isinstance(value, float) else setting.kind.format(value)
        return f"{setting.symbol} = {text}" if setting.symbol else f"{setting.label.lower()} {text}"

    return Trait((setting,), describe)


def _differing(view: View, labs: list[Lab]) -> list[Trait]:
    """What is not the same in all the Labs on show."""
    traits = (each if isinstance(each, Trait) else _as_trait(each) for each in view.held_by)
    return [t for t in traits if any(lab[f] != labs[0][f] for lab in labs for f in t.fields)][:3]


def _described(lab: Lab, traits: list[Trait]) -> str:
    return ", ".join(trait.describe(lab) for trait in traits)


def _live_label(label: str, lab: Lab, traits: list[Trait]) -> str:
    """Add what the label does not yet say. A list is left out, as each entry has its own curve."""
    parts = [label]
    for trait in traits:
        words = trait.describe(lab)
        field = trait.fields[0]
        listed = isinstance(field, Setting) and isinstance(field.kind, Numbers)
        if not listed and words.partition(" = ")[0] + " = " not in label and words not in label:
            parts.append(words)
    return ", ".join(parts)


def _lies_under(mark: Mark, live: Plot) -> bool:
    return any(
        type(other) is type(mark)
        and np.array_equal(other.x, mark.x, equal_nan=True)
        and np.array_equal(other.y, mark.y, equal_nan=True)
        for other in live.marks
    )


def _faded(mark: Curve | Dots, dash: Dash, shape: Shape) -> Mark:
    if isinstance(mark, Curve):
        return replace(mark, dash=dash, weight=0.75, opacity=0.8)
    unreliable = mark.shape == "cross"
    return replace(mark, shape=mark.shape if unreliable else shape, hollow=True)


def with_held_curves(
    plot: Plot, view: View, lab: Lab, held_labs: list[tuple[Lab, Plot | None]]
) -> Plot:
    """`held_labs` has each held Lab with its own Plot, or with None while that is being computed."""
    traits = _differing(view, [lab, *(held_lab for held_lab, _ in held_labs)])
    compared = [(f"Live: {_described(lab, traits)}".removesuffix(": "), plot.columns)]
    moved: set[tuple[str, type]] = set()  # the marks that lie elsewhere in a held Lab
    marks: list[Mark] = []
    keys: list[Mark] = []  # marks without points, which only add an entry to the legend
    nothing = np.empty(0)
    for number, ((held_lab, old), (dash, shape)) in enumerate(
        zip(held_labs, _STYLES, strict=False), 1
    ):
        if old is None:
            continue
        name = f"held{number}"
        words = _described(held_lab, traits) or "as now"
        title = f"Held {number}: {words}"
        labels = {m.name: m.label for m in old.legend}
        compared.append((title, old.columns))
        faded: list[Mark] = []
        for mark in old.marks:
            if mark.guide or _lies_under(mark, plot):
                continue
            moved.add((mark.name, type(mark)))
            if isinstance(mark, Curve | Dots) and mark.name not in plot.hidden:
                series = f"{labels.get(mark.name, mark.name)} ({title})"
                faded.append(replace(_faded(mark, dash, shape), name=name, label="", series=series))
        marks += faded
        label = f"Held: {words}"
        if any(isinstance(mark, Dots) for mark in faded):
            keys.append(Dots(name, "grey", nothing, nothing, shape=shape, hollow=True, label=label))
        else:
            keys.append(Curve(name, "grey", nothing, nothing, dash=dash, weight=0.75, label=label))
    live = [
        replace(mark, label=_live_label(mark.label, lab, traits))
        if mark.label and (mark.name, type(mark)) in moved
        else mark
        for mark in plot.marks
    ]
    theories = {m.name for m in plot.legend if (m.name, type(m)) not in moved}
    if traits and any((name, Dots) in moved for name in theories):  # only their points differ
        label = f"Points: {_described(lab, traits)}"
        keys.insert(0, Dots("live", "grey", nothing, nothing, label=label))
    return replace(plot, marks=(*marks, *live, *keys), compared=tuple(compared))

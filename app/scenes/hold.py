"""Hold, for every view: draw it again from each held Lab, and lay the marks under the live ones."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from app.limits import MAX_HELD
from app.model.kinds import Numbers
from app.model.lab import Held, Lab, Shared
from app.model.settings import SETTINGS, Setting
from app.plotting.marks import Curve, Dash, Dots, Mark, floats, legend_entry
from app.plotting.plot import Plot
from app.scenes.navigation import scene_of
from app.scenes.runs import run_of, stopped_at
from app.scenes.view import Trait, View

_MOST_TRAITS = 3  # in one entry of a legend
_DOT_OPACITY = 0.45


class _Style(NamedTuple):
    """How the marks of one held Lab are named and drawn."""

    name: str
    dash: Dash
    size: float  # of its dots, which keep their learners' shapes


_STYLES = [
    _Style("held1", "dashed", 0.85),
    _Style("held2", "dotted", 0.7),
    _Style("held3", "dash-dot", 0.55),
    _Style("held4", "long", 0.4),
]


def held_here(lab: Lab) -> list[Lab]:
    """The Labs that are held on the tab on show."""
    return [held_lab for tab, held_lab in lab.held if tab == scene_of(lab).tab.name]


def released(lab: Lab) -> Lab:
    """The Lab with nothing held on the tab on show."""
    others = tuple(held for held in lab.held if held.tab != scene_of(lab).tab.name)
    return lab.put(Shared.held.to(others))


def holding(lab: Lab, trials_done: int | None = None) -> Lab:
    """Hold this tab's curves, and its run so far. Past the limit, the oldest held Lab goes."""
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
    differing = [
        trait
        for trait in traits
        if any(lab[field] != labs[0][field] for lab in labs for field in trait.fields)
    ]
    return differing[:_MOST_TRAITS]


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


def _faded(mark: Curve | Dots, style: _Style) -> Mark:
    if isinstance(mark, Curve):
        return replace(mark, dash=style.dash, weight=0.75, opacity=0.8)
    return replace(mark, size=mark.size * style.size, opacity=_DOT_OPACITY)


def _moved_marks(held: Plot, live: Plot) -> list[Mark]:
    """The marks of a held plot that the live plot does not have in the same place."""
    return [mark for mark in held.marks if not mark.guide and not _lies_under(mark, live)]


def _held_marks(
    moved: list[Mark], held: Plot, live: Plot, style: _Style, *, title: str
) -> list[Mark]:
    """The moved curves and dots, faded. They get one name, so that they hide together."""
    labels = {mark.name: mark.label for mark in held.legend}
    curves = {mark.name for mark in moved if isinstance(mark, Curve)}
    marks = []
    for mark in moved:
        if isinstance(mark, Curve | Dots) and mark.name not in live.hidden:
            series = f"{labels.get(mark.name, mark.name)} ({title})"
            faded = replace(_faded(mark, style), name=style.name, label="", series=series)
            if isinstance(faded, Curve) and mark.label and len(curves) > 1:  # they share a dash
                faded = replace(faded, tag=f"{mark.label}, held")
            marks.append(faded)
    return marks


def _legend_entry(marks: list[Mark], style: _Style, *, label: str) -> Mark:
    """A mark without points, which stands for a held Lab's marks in the legend."""
    if marks and all(isinstance(mark, Dots) for mark in marks):
        return _faded(_dots_entry(style.name, label), style)
    return legend_entry(style.name, "grey", dash=style.dash, weight=0.75, label=label)


def _dots_entry(name: str, label: str) -> Dots:
    return Dots(name, "grey", floats(), floats(), label=label, stands_for_others=True)


def with_held_curves(
    plot: Plot, view: View, lab: Lab, held_plots: list[tuple[Lab, Plot | None]]
) -> Plot:
    """`held_plots` has each held Lab with its Plot, or with None while that is being computed."""
    traits = _differing(view, [lab, *(held_lab for held_lab, _ in held_plots)])
    compared = [(f"Live: {_described(lab, traits)}".removesuffix(": "), plot.columns)]
    moved: set[tuple[str, type]] = set()  # the live marks that lie elsewhere in a held Lab
    held_marks: list[Mark] = []
    entries: list[Mark] = []
    for index, (held_lab, held) in enumerate(held_plots):
        if held is None:
            continue
        words = _described(held_lab, traits) or "as now"
        title = f"Held {index + 1}: {words}"
        compared.append((title, held.columns))
        moved_marks = _moved_marks(held, plot)
        moved.update((mark.name, type(mark)) for mark in moved_marks)
        marks = _held_marks(moved_marks, held, plot, _STYLES[index], title=title)
        held_marks += marks
        entries.append(_legend_entry(marks, _STYLES[index], label=f"Held: {words}"))
    live_marks = [
        replace(mark, label=_live_label(mark.label, lab, traits))
        if mark.label and (mark.name, type(mark)) in moved
        else mark
        for mark in plot.marks
    ]
    unmoved = {mark.name for mark in plot.legend if (mark.name, type(mark)) not in moved}
    if traits and any((name, Dots) in moved for name in unmoved):  # only their points differ
        label = f"Points: {_described(lab, traits)}"
        entries.insert(0, _dots_entry("live", label))
    return replace(plot, marks=(*held_marks, *live_marks, *entries), compared=tuple(compared))

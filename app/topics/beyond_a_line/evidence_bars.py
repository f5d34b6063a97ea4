"""The plot of each degree's share of the evidence."""

from dataclasses import replace

import numpy as np

from app.data.seen_points import SeenPoints
from app.model.lab import Lab
from app.plotting.marks import Area, Curve, Dots, Mark, Note, crossed_out, floats
from app.plotting.plot import Axis, Plot, Spot, Value
from app.running.experiment import Request
from app.scenes.learners import BAYES
from app.scenes.needs import Needs, optional
from app.scenes.standard_tools import PickSpots
from app.scenes.view import View
from app.topics.beyond_a_line.curved_students import family_of
from app.topics.beyond_a_line.families import FAMILIES, Comparison, Families
from app.topics.beyond_a_line.settings import ALL_DEGREES, Curved
from app.topics.beyond_a_line.square import within_limit
from app.words import counted, percent, with_minus

HALF_WIDTH = 0.36
TOP = 104  # leaves room for a dot at 100%
FAVOURED = "Favoured degree"
WHY_HIDDEN = (
    "The evidence weighs all the borders\nof a degree, with all its inputs.\n\n"
    "To see it, tick every new input, and\nuntick Only the best student."
)


def _hides_bars(lab: Lab) -> bool:
    """Beside one student or a few inputs, the bars would seem to judge those."""
    return lab[Curved.one_student] or bool(family_of(lab).without)


def _ask(lab: Lab) -> Request[Comparison] | None:
    return None if _hides_bars(lab) else FAMILIES.of(lab)


class EvidenceNeeds(Needs):
    comparison = optional(within_limit(_ask))


def _bar(degree: int, height: float, *, on_show: bool) -> list[Mark]:
    """The bar of the degree on show has the vote's colour, and an outline."""
    x = degree + HALF_WIDTH * floats(-1, -1, 1, 1)
    y = floats(0, height, height, 0)
    if not on_show:
        return [Area("bars", "grey", x, y, opacity=0.4, guide=True)]
    return [
        Area("bars", BAYES.colour, x, y, opacity=0.85, guide=True),
        Curve("on show", "ink", x, y, weight=0.6, guide=True),
    ]


def _marks(lab: Lab, found: Comparison) -> list[Mark]:
    heights = 100 * found["share"]
    marks: list[Mark] = []
    for degree, height in zip(found["degree"], heights, strict=True):
        marks += _bar(degree, height, on_show=degree == lab[Curved.degree])
    errors = 100 * found["share_se"]
    tops = Dots("share", "ink", found["degree"].astype(float), heights, error=errors, size=0.7)
    return marks + crossed_out(tops, found["trusted"] == 0)


def _spot(found: Comparison, row: int) -> Spot:
    degree = int(found["degree"][row])
    error = found["ln_z_se"][row]
    ln_z = f"ln Z = {found['ln_z'][row]:z.2f}" + (f" ± {error:.2f}" if np.isfinite(error) else "")
    lines = [
        f"Degree {degree}, with {found['weights'][row]} weights",
        f"{percent(found['share'][row])} of the evidence",
        with_minus(ln_z),
    ]
    if not found["trusted"][row]:
        lines.append("This value cannot be trusted.")
    return Spot((degree - 0.5, 0, degree + 0.5, TOP), "\n".join(lines), Curved.degree.to(degree))


def _favoured(found: Comparison) -> str:
    if not found.is_finished:
        return "not known yet"
    if len(found["degree"]) == 1:
        return "none to compare"
    if found.winner is not None:
        return f"{found.winner}, with {percent(found['share'].max())}"
    return "too close to call" if found["trusted"].all() else "uncertain"


def _subtitle(lab: Lab, found: Comparison) -> str:
    """There is always one, so that the plot stays put as the runs come in."""
    runs = counted(found.lab[Families.runs], "run")
    remarks = [f"{runs} each" if found.is_finished else f"{found.runs_done} of {runs}"]
    if not found["trusted"].all():
        remarks.append("× is rough")
    if lab[SeenPoints.seen] is not None:
        remarks.append("all points")
    return "; ".join(remarks)


def draw(lab: Lab, given: EvidenceNeeds) -> Plot:
    plot = Plot(
        "The evidence",
        Axis("Degree", ALL_DEGREES[0] - 0.6, ALL_DEGREES[-1] + 0.6, whole=True),
        Axis("Share of the evidence, %", 0, TOP),
        (),
        caption="The evidence for a degree grows with the share of its borders that fit.",
        hint="Click a bar to see that degree.",
    )
    if _hides_bars(lab):
        words = Note("hidden", "ink", floats(0.5), floats(0.5), WHY_HIDDEN)
        return Plot(plot.title, Axis("", 0, 1), Axis("", 0, 1), (words,), bare=True)
    found = given.comparison
    if found is None:
        return replace(plot, subtitle="no runs yet", values=(Value(FAVOURED, "not known yet"),))
    return replace(
        plot,
        marks=tuple(_marks(lab, found)),
        columns=found.columns,
        notice=next(iter(found.notices), ""),
        subtitle=_subtitle(lab, found),
        values=(Value(FAVOURED, _favoured(found)),),
        spots=tuple(_spot(found, row) for row in range(len(found["degree"]))),
    )


EVIDENCE_VIEW = View("families", draw, EvidenceNeeds, label="The evidence", tool=PickSpots())

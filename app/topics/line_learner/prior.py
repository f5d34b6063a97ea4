"""The line's prior, as one setting: any line, or a range of slopes with a law for the intercept."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from app.model.kinds import Intercept, Kind, Slope
from app.model.lab import Lab
from app.model.settings import Component, Section, Setting, Settings
from app.words import with_minus
from numerics.line.prior import AnyLine, Prior, SomePrior

Slopes = tuple[float, float]  # the lowest and the highest
Intercepts = tuple[str, float, float]  # a family of distributions, and its two parameters


class PaperPrior(NamedTuple):
    """A prior as the line paper has them. The positive class is always above the line."""

    slope: Slopes
    intercept: Intercepts


PriorValue = PaperPrior | Literal["any"]
UNIFORM = PaperPrior((-1.0, 1.0), ("uniform", 0.0, 1.0))
NAMED_PRIORS: dict[str, PriorValue] = {
    "any": "any",
    "uniform": UNIFORM,
    "peaked": PaperPrior((0.0, 0.0), ("normal", 0.5, 1 / 12)),
    "skewed": PaperPrior((0.0, 0.0), ("beta", 0.5, 6.0)),
}
_NAMES = {value: name for name, value in NAMED_PRIORS.items()}


class PriorKind(Kind[PriorValue]):
    accepts = f"one of {', '.join(NAMED_PRIORS)}; or SLOPE/INTERCEPT, such as 0,1/normal:0.5,0.1"

    def check(self, value: Any) -> PriorValue:
        if isinstance(value, str) and value in NAMED_PRIORS:
            return NAMED_PRIORS[value]
        if not isinstance(value, list | tuple):
            raise ValueError
        slope, intercept = value
        return PaperPrior(Slope().check(slope), Intercept().check(intercept))

    def parse(self, text: str) -> PriorValue:
        slope, slash, intercept = text.partition("/")
        if not slash:
            return self.check(text.strip().lower())
        return PaperPrior(Slope().parse(slope), Intercept().parse(intercept))

    def format(self, value: PriorValue) -> str:
        if value == "any" or value in _NAMES:
            return _NAMES[value]
        return f"{Slope().format(value.slope)}/{Intercept().format(value.intercept)}"

    @property
    def presets(self) -> Mapping[str, PriorValue]:
        return {prior_title(name): prior for name, prior in NAMED_PRIORS.items()}


def _is_a_paper_prior(lab: Lab) -> bool:
    return not allows_any_line(lab)


def _nearest_paper_prior(prior: PriorValue) -> PaperPrior:
    """The prior "any" has no slope or intercept, so a change to either starts from the uniform."""
    return UNIFORM if prior == "any" else prior


# fmt: off
class LinePrior(Section):
    # The classes of imported points may lie either way round, which only "any" allows.
    prior = Setting[PriorValue](
        "any", PriorKind(), "Line prior",
        "How likely each line is before the examples. Only any lets either side be positive.",
        flag="--prior", editor="named", reset_by=("points",))


class PriorComponents(Section, prefix="prior"):
    slope = Component(
        UNIFORM.slope, Slope(), "Slope",
        "One slope, or a range LOW,HIGH, with the positive class above the line.",
        flag="--slope", symbol="a", whole=LinePrior.prior, applies=_is_a_paper_prior,
        absent_from="the prior of any line",
        extract=lambda prior: _nearest_paper_prior(prior).slope,
        insert=lambda prior, slope: _nearest_paper_prior(prior)._replace(slope=slope))
    intercept = Component(
        UNIFORM.intercept, Intercept(), "Intercept",
        "The intercept's distribution, with the positive class above the line.",
        flag="--intercept", symbol="b", whole=LinePrior.prior, applies=_is_a_paper_prior,
        absent_from="the prior of any line",
        extract=lambda prior: _nearest_paper_prior(prior).intercept,
        insert=lambda prior, law: _nearest_paper_prior(prior)._replace(intercept=law))
# fmt: on


PRIOR_CONTROLS: Settings = LinePrior.prior, PriorComponents.slope, PriorComponents.intercept


def allows_any_line(lab: Lab) -> bool:
    return lab[LinePrior.prior] == "any"


def prior_of(lab: Lab) -> SomePrior:
    prior = lab[LinePrior.prior]
    if prior == "any":
        return AnyLine()
    family, first, second = prior.intercept
    return Prior(prior.slope, family, (first, second))


def prior_name(lab: Lab) -> str:
    return _NAMES.get(lab[LinePrior.prior], "custom")


def prior_title(name: str) -> str:
    return "Any line" if name == "any" else name.title()


def describe_prior(lab: Lab) -> str:
    """Its name, or its numbers if it has none."""
    if prior_name(lab) != "custom":
        return "any line" if allows_any_line(lab) else f"{prior_name(lab)} prior"
    low, high = lab[PriorComponents.slope]
    family, first, second = lab[PriorComponents.intercept]
    slope = f"a = {low:g}" if low == high else f"a from {low:g} to {high:g}"
    return with_minus(f"{slope}, b {family}({first:.3g}, {second:.3g})")

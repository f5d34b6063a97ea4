"""The settings that the scenes of Beyond a line share."""

from app.limits import MAX_DEGREE
from app.model.kinds import Number, Numbers, Switch, WholeNumber
from app.model.lab import Lab, Shared
from app.model.layouts import Data
from app.model.settings import Section, Setting, Settings
from app.scenes.scene import Tab
from numerics.line.prediction import matched_beta

DEGREE = WholeNumber(1, MAX_DEGREE)
ALL_DEGREES = tuple(range(1, MAX_DEGREE + 1))
CLEAN_BETA = 3.0  # the matched β would be infinite for clean labels


# fmt: off
class Curved(Section, prefix="curved"):
    degree = Setting(
        2, DEGREE, "Degree", "How much a border may bend. Degree 1 is a straight line.")
    degrees = Setting[tuple[int, ...]](
        ALL_DEGREES, Numbers(DEGREE, most=8), "Degrees to compare",
        "The families of borders that are compared.", flag="--degree")
    beta = Setting(
        None, Number(0, 50, slider=(0, 5)).or_blank("matched"), "Sensitivity",
        "Each mistake multiplies a border's probability by exp(−2β). Matched, β follows the "
        "label noise, and is at most 3.", flag="--beta", symbol="β")
    one_student = Setting(
        False, Switch(), "Only the best student",
        "Show the one student that makes the fewest mistakes, in place of the vote.")
# fmt: on


def beta_of(lab: Lab) -> float:
    """The β that the students use. This reads `Curved.beta` and `Shared.noise`."""
    beta = lab[Curved.beta]
    return min(matched_beta(lab.noise), CLEAN_BETA) if beta is None else beta


TAB = Tab("beyond", "Beyond a line", about_points=True)
# Every scene has Data.layout among its main controls, and these under More.
MORE_DATA_CONTROLS: Settings = (Data.count, Data.true_line, Shared.seed)

"""What the scenes of this tab have in common."""

from app.plotting.plot import Axis
from app.scenes.scene import Tab

TAB = Tab("priors", "Noise and priors")

UNIT_AXIS = Axis("", 0, 1)  # for a picture of the unit square

EXAMPLE_NOISE = 0.1  # what a scene shows for comparison while the Lab has no noise

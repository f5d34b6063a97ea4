"""The scene The density of Y: the theory's curve, and a simulated histogram under it.

The two are modes, because a simulation cannot take any overlap: its N and m decide q.
"""

from app.scenes.scene import Command, Mode, Run, Scene, Topic, alone
from app.topics.y_density import density_curves, simulated_histogram
from app.topics.y_density.density_curves import TAB, Y_DENSITY
from app.topics.y_density.simulated_histogram import Y_HISTOGRAM

SCENE = Scene(
    "y-density",
    "The density of Y",
    TAB,
    question="How surprising is the next example?",
    modes=(
        Mode("theory", "Theory", alone(density_curves.VIEW), density_curves.CONTROLS),
        Mode(
            "simulated",
            "Simulated",
            alone(simulated_histogram.VIEW),
            simulated_histogram.CONTROLS,
            run=Run(Y_HISTOGRAM, starts_itself=True),
        ),
    ),
)
TOPIC = Topic(
    commands=(
        Command(
            Y_DENSITY, "the density and distribution of the volume ratio Y", density_curves.VIEW
        ),
        Command(
            Y_HISTOGRAM,
            "a simulated histogram of the volume ratio Y, beside the theory",
            simulated_histogram.VIEW,
        ),
    ),
    scenes=(SCENE,),
)

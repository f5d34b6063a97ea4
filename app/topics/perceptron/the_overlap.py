"""The scene The overlap: the free entropy predicts q, and a simulation measures it."""

from app.model.lab import Shared
from app.model.settings import Settings
from app.scenes.navigation import while_showing
from app.scenes.scene import Command, Controls, Layout, Run, Scene, Topic
from app.topics.perceptron.free_entropy import FREE_ENTROPY, LANDSCAPE, OverlapGrid, Terms
from app.topics.perceptron.overlap_histograms import HISTOGRAMS, OVERLAPS, Overlaps
from app.topics.perceptron.settings import TAB, Simulation

_MORE_OF_THE_RUN: Settings = (
    Overlaps.trials,
    Overlaps.bins,
    Simulation.assumed_noise,
    Simulation.inputs,
    Shared.seed,
)

SCENE = Scene(
    "overlap",
    "The overlap",
    TAB,
    question="How alike are two trained students?",
    layout=Layout(((LANDSCAPE, HISTOGRAMS),), captions=(LANDSCAPE, HISTOGRAMS)),
    controls=Controls(
        (Shared.alpha, Shared.noise, Shared.weights, Simulation.dimension, Terms.terms),
        more=(*_MORE_OF_THE_RUN, OverlapGrid.q),
        only_with={
            **dict.fromkeys((Terms.terms, OverlapGrid.q), while_showing(LANDSCAPE)),
            **dict.fromkeys((Simulation.dimension, *_MORE_OF_THE_RUN), while_showing(HISTOGRAMS)),
        },
    ),
    run=Run(OVERLAPS, starts_itself=True),
)
TOPIC = Topic(
    commands=(
        Command(FREE_ENTROPY, "the free entropy against the overlap q", LANDSCAPE),
        Command(
            OVERLAPS, "histograms of the student–student and teacher–student overlaps", HISTOGRAMS
        ),
    ),
    scenes=(SCENE,),
)

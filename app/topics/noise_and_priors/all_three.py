"""All three: the views of the tab's other scenes, side by side."""

from app.model.lab import Shared
from app.scenes.scene import Controls, Layout, Scene, Topic
from app.topics.line_learner import PRIOR_CONTROLS, LineAxes, LineLearner
from app.topics.noise_and_priors.label_noise import NOISE_EFFECT, NOISE_PICTURE
from app.topics.noise_and_priors.line_prior import PRIOR_EFFECT, PRIOR_PICTURE
from app.topics.noise_and_priors.tab import TAB
from app.topics.noise_and_priors.weight_prior import WEIGHTS_EFFECT, WEIGHTS_PICTURE
from app.topics.perceptron import Axes

_PICTURES = NOISE_PICTURE, WEIGHTS_PICTURE, PRIOR_PICTURE
_EFFECTS = NOISE_EFFECT, WEIGHTS_EFFECT, PRIOR_EFFECT

SCENE = Scene(
    "priors",
    "All three",
    TAB,
    question="How do noise and prior beliefs change learning?",
    group="further",
    layout=Layout((_PICTURES, _EFFECTS), captions=_EFFECTS),
    controls=Controls(
        (Shared.noise, Shared.weights, *PRIOR_CONTROLS),
        more=(LineLearner.beta, Axes.alpha_max, LineAxes.m_max, Shared.seed),
    ),
)
TOPIC = Topic(scenes=(SCENE,))

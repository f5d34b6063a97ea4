"""The topics: a package for each tab, and in it a module for each scene, named as on screen.

One package uses another only through what that package's `__init__` exports. Nothing outside this
folder imports a topic. General code finds scenes in `app.scenes.registry`.
"""

from app.scenes.registry import register
from app.topics import (
    beyond_a_line,
    line_learner,
    noise_and_priors,
    perceptron,
    real_data,
    y_density,
)

# From left to right.
TABS = (perceptron, y_density, line_learner, noise_and_priors, beyond_a_line, real_data)


def register_all() -> None:
    """Call this once, before any Lab is read or shown."""
    for tab in TABS:
        for topic in tab.TOPICS:
            register(topic)

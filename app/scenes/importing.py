"""How a Lab takes data from elsewhere. What was set for other data must not spoil them."""

from app.model.lab import Lab, Shared
from app.model.points import Points
from app.model.settings import resets_for
from app.scenes.navigation import showing_points


def with_new_points(lab: Lab, points: Points) -> Lab:
    return showing_points(lab.put(resets_for("points"), Shared.points.to(points)))

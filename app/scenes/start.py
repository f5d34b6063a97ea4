"""How a Lab takes data from elsewhere. What was set for other data must not spoil them."""

from app.model.lab import Lab, Shared
from app.model.points import Points
from app.scenes.navigation import showing_points
from app.topics.line.prior import LinePrior
from app.topics.line.settings import LineLearner


def without_noise(lab: Lab) -> Lab:
    """Label noise that was left from another scene would flip some of the user's labels."""
    return lab.put({Shared.noise: 0.0})


def with_new_points(lab: Lab, points: Points) -> Lab:
    """Other people's classes may lie any way round, so any line may serve."""
    lab = lab.put({Shared.points: points, LineLearner.seen: None, LinePrior.prior: "any"})
    return showing_points(without_noise(lab))

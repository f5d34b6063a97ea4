"""How a Lab takes data from elsewhere. What was set for other data must not spoil them."""

from app.data.table_settings import with_own_table
from app.model.lab import Lab, Shared
from app.model.points import Points
from app.model.settings import defaults_of, resets_for
from app.model.table import Table
from app.scenes.navigation import on_tab, showing_points, tab_about_table


def with_new_points(lab: Lab, points: Points) -> Lab:
    """Take the points, and go to where they are shown."""
    return showing_points(lab.put(resets_for("points"), Shared.points.to(points)))


def with_new_table(
    lab: Lab,
    table: Table,
    positive: tuple[str, ...],
    negative: tuple[str, ...],
    *,
    categories: tuple[str, ...] = (),
) -> Lab:
    """Take the table, and go to where it is shown.

    Label noise that was left from another scene would flip some of the user's labels, so it is
    reset. That is done here and not by `reset_by`, as a mere choice among tables keeps the noise.
    """
    lab = lab.put(defaults_of(Shared.noise))
    lab = with_own_table(lab, table, positive, negative, categories=categories)
    return on_tab(lab, tab_about_table().name)

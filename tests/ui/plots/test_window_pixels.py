"""In the real window, the pixels follow the user's edits, and show the numbers that it exports."""

import numpy as np

from app.model.settings import by_name
from app.scenes.learners import RULES
from tests.app.topics.shown import exported_columns
from tests.ui.driver import until
from tests.ui.plots.screen import picture_in_window, pixels_of


def points_on_screen(driver):
    """The class whose colour lies at each exported point, or 0 for neither."""
    table = exported_columns(driver.plot("line-points"))
    picture = picture_in_window(driver, "line-points")
    places = [picture.place_of(x, y) for x, y in zip(table["x"], table["y"], strict=True)]
    positive = np.array([picture.is_filled(place, "positive") for place in places], dtype=int)
    negative = np.array([picture.is_filled(place, "negative") for place in places], dtype=int)
    return (positive - negative).tolist(), table["label"].tolist()


def test_a_point_is_painted_where_it_is_clicked_and_follows_a_drag(driver):
    driver.document.edit(by_name({"data.count": 8}))
    driver.show("points-and-lines")
    start, end = (0.12, 0.93), (0.33, 0.83)
    assert not picture_in_window(driver, "line-points").has(start, "positive", reach=5)

    driver.click_at("line-points", *start)
    painted, labels = points_on_screen(driver)
    assert painted == labels
    assert picture_in_window(driver, "line-points").is_filled(start, "positive")

    driver.press("line-points", *start)
    driver.hover("line-points", *end)
    until(lambda: picture_in_window(driver, "line-points").is_filled(end, "positive"), patience=10)
    assert not picture_in_window(driver, "line-points").has(start, "positive", reach=5)
    driver.release("line-points", *end)
    painted, labels = points_on_screen(driver)
    assert painted == labels


def test_learning_rules_has_hollow_test_dots_and_filled_training_dots(driver):
    changes = {"rules.rules": ["pinv"], "rules.shown": "both", "rules.alpha": (0.5, 1.5)}
    driver.document.edit(by_name({**changes, "rules.dimension": 20, "rules.trials": 4}))
    driver.show("rules")
    driver.click(driver.window.run_bar.run)
    table = exported_columns(driver.plot("rules"))
    picture = picture_in_window(driver, "rules")
    colour = RULES["pinv"].colour
    for alpha, test, train in zip(
        table["alpha"], table["delta_pinv"], table["train_pinv"], strict=True
    ):
        assert picture.is_filled(picture.place_of(alpha, train), colour)
        assert picture.has(picture.place_of(alpha, test), colour, reach=6)
        assert not picture.is_filled(picture.place_of(alpha, test), colour)


def test_the_legend_has_each_curves_colour_and_a_click_takes_the_curve_away(driver):
    driver.document.edit(by_name({"axes.log_x": True, "axes.log_y": True}))
    driver.show("learning-curves")
    table = exported_columns(driver.plot("learning-curves"))
    row = np.searchsorted(table["alpha"], 3)
    legend = driver.window.plot_grid.panels["learning-curves"].legend
    for name, other in (("gibbs", "bayes"), ("bayes", "gibbs")):
        picture = picture_in_window(driver, "learning-curves")
        place = picture.place_of(table["alpha"][row], table[f"delta_{name}"][row])
        assert picture.has(place, name)
        assert picture.is_colour(pixels_of(legend.entries[name]), name).any()
        assert not picture.is_colour(pixels_of(legend.entries[name]), other).any()
        driver.click(legend.entries[name])
        driver.settle()
        assert not len(picture_in_window(driver, "learning-curves").places_with(name)[0])

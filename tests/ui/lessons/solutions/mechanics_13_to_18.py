"""How the goals of lessons 13 to 18 are reached."""

import numpy as np

from tests.ui.lessons.solutions import misses, solves


@solves("online", "learn-then-forget")
def click_in_a_wedge(driver, step):
    driver.click_at("teacher", -0.2, 0.42)


@solves("sudden-understanding", "two-peaks")
def halve_the_range_in_which_the_dot_leaps(driver, step):
    low, high = 1.0, 2.2
    for _ in range(5):
        middle = (low + high) / 2
        driver.type("alpha", f"{middle:.4f}")
        driver.settle()
        dot = driver.plot("free-entropy").marks[-1]
        low, high = (low, middle) if dot.x[0] == 1 else (middle, high)


@solves("possible-but-hard", "how-much-noise")
def drag_to_the_edge_of_the_easy_band(driver, step):
    alpha = driver.lab.get("hard.alpha")
    borders = driver.plot("hard-phases").columns
    noise = np.interp(alpha, borders["end"], borders["noise"])
    driver.drag("hard-phases", (alpha, driver.lab.noise), (alpha, noise))


@solves("priors", "a-hunch-of-your-own")
def centre_a_narrow_prior_on_the_border(driver, step):
    mean, deviation = driver.control("prior.intercept").boxes
    driver.type_into(mean, str(driver.lab.get("data.true_line")[1]))
    driver.type_into(deviation, "0.02")


@misses("priors", "a-hunch-of-your-own")
def narrow_the_prior_in_the_wrong_place(driver, step):
    driver.type_into(driver.control("prior.intercept").boxes[1], "0.02")

"""How the goals of the lessons 19 to 22 are reached, from what is on show."""

from tests.ui.lessons.solutions import misses, solves


def type_until(driver, path, values, label, beginning):
    """Try the values in turn, until the labelled value under the plots begins so."""
    for value in values:
        driver.type(path, str(value))
        driver.settle()
        if driver.values()[label].startswith(beginning):
            return


def tick_inputs(driver, *names):
    for name in names:
        driver.click(driver.control("curved.inputs").boxes[name])


@solves("rolling-downhill", "a-map-of-students")
def drag_to_the_zero(driver, step):
    counts = (mark for mark in driver.plot("downhill").marks if mark.name == "counts")
    zero = next(mark for mark in counts if mark.text == "0")
    driver.drag("downhill", driver.lab.get("downhill.start"), (zero.x[0], zero.y[0]))


@solves("rolling-downhill", "twenty-steps")
def take_a_middling_rate(driver, step):
    driver.type("downhill.rate", "12")


@solves("rolling-downhill", "the-rate-that-overshoots")
def raise_the_rate_until_it_overshoots(driver, step):
    type_until(driver, "downhill.rate", range(28, 70, 4), "The path", "Overshoots")


@misses("rolling-downhill", "the-rate-that-overshoots")
def take_the_highest_rate(driver, step):
    driver.type("downhill.rate", "100")


@solves("curved-borders", "inputs-for-a-ring")
def tick_both_squares(driver, step):
    tick_inputs(driver, "u2", "v2")


@misses("curved-borders", "inputs-for-a-ring")
def tick_everything(driver, step):
    tick_inputs(driver, "u2", "uv", "v2")


@solves("curved-borders", "the-lowest-degree")
def raise_the_degree_until_it_fits(driver, step):
    type_until(driver, "curved.degree", range(2, 9), "Best student's mistakes", "0 ")


@solves("overfitting", "a-perfect-score")
def take_the_highest_degree(driver, step):
    driver.type("curved.degree", "8")


@solves("overfitting", "a-price-on-weights")
def take_a_middling_penalty(driver, step):
    driver.type("fitting.penalty", "0.3")


@solves("a-hidden-layer", "a-fence-of-lines")
def add_units_until_it_fits(driver, step):
    type_until(driver, "network.units", range(2, 9), "Training mistakes", "0 ")


@solves("a-hidden-layer", "stuck")
def try_other_starts(driver, step):
    type_until(driver, "network.start", range(2, 9), "Training mistakes", "0 ")


@misses("a-hidden-layer", "stuck")
def take_a_start_that_sticks_too(driver, step):
    driver.type("network.start", "2")


@solves("a-hidden-layer", "stop-in-time")
def stop_at_the_dip(driver, step):
    test = next(mark for mark in driver.plot("hidden-layer").marks if mark.name == "test")
    driver.type("network.steps", f"{test.x[test.y.argmin()]:.0f}")

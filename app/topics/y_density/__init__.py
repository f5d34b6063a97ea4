"""The tab Y-density."""

from app.topics.y_density import simulated_histogram, the_density_of_y, what_y_is

# The scenes, and the commands, appear in this order.
TOPICS = (the_density_of_y.TOPIC, what_y_is.TOPIC, simulated_histogram.TOPIC)

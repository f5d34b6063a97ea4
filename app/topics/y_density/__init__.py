"""The tab Y-density."""

from app.topics.y_density import the_density_of_y, what_y_is

# The scenes, and the commands, appear in this order.
TOPICS = (what_y_is.TOPIC, the_density_of_y.TOPIC)

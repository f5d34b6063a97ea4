"""The tab Beyond a line."""

from app.topics.beyond_a_line import a_hidden_layer, curved_borders, too_simple_too_flexible

# The scenes appear in this order.
TOPICS = (curved_borders.TOPIC, too_simple_too_flexible.TOPIC, a_hidden_layer.TOPIC)

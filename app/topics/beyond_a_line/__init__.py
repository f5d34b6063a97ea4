"""The tab Beyond a line."""

from app.topics.beyond_a_line import curved_borders

# The scenes appear in this order.
TOPICS = (curved_borders.TOPIC,)

"""The tab Beyond a line."""

from app.scenes.scene import Topic

# The scenes appear in this order.
TOPICS: tuple[Topic, ...] = ()

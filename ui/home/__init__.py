"""Home: what the lab is, and the way to every lesson, scene and figure."""

"""Saved labs: the .plab file, and the conversion of its old versions."""

"""Plots on screen: pyqtgraph items, and the pointer tools that act on them."""

"""Answering on a plot: the tools that take an answer, the marks that show it, and the locks."""

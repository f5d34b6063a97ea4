"""Marking a class: collecting its hand-ins, and giving marks, feedback and results."""

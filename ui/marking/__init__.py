"""Marking a class's homework in the window."""

"""Working through a lesson in the window."""

"""The lab's state, experiments, files, export and command line. Nothing here knows Qt."""

from pathlib import Path

__version__ = "3.0.0"

RESOURCES = Path(__file__).resolve().parent.parent / "resources"
# The one page of docs/ that the window shows, and that an installed app therefore holds.
FREE_ENTROPY_PAGE = RESOURCES.parent / "docs" / "free-entropy.md"

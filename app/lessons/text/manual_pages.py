"""The pages of the manual that come with the lab, to which a step can link."""

from pathlib import Path

from app import FREE_ENTROPY_PAGE, RESOURCES


def manual_pages() -> dict[str, Path]:
    """Each page's file, by the name that `read_more` gives it."""
    paths = FREE_ENTROPY_PAGE, *sorted((RESOURCES / "help").glob("*.md"))
    return {path.stem: path for path in paths}

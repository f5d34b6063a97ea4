"""The links and pictures of the README, the changelog and the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def links_of(page):
    """Each link's file, and the heading in it, if it names one."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        name, _, heading = target.partition("#")
        yield (page.parent / name).resolve() if name else page.resolve(), heading


def headings_of(page):
    titles = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_to_a_file_and_to_its_heading():
    broken = [
        f"{page.name}: {file.name}#{heading}"
        for page in PAGES
        for file, heading in links_of(page)
        if not file.exists() or (heading and heading not in headings_of(file))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page_and_every_picture_is_shown():
    from_readme = {file for file, _ in links_of(PAGES[0])}
    assert {page.resolve() for page in PAGES[1:]} <= from_readme
    linked = {file for page in PAGES for file, _ in links_of(page)}
    assert set((ROOT / "docs" / "pictures").resolve().iterdir()) <= linked

"""The manual holds together."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md"), *(ROOT / "docs" / "lti").glob("*.md")]
TRANSLATIONS = list((ROOT / "docs" / "es").glob("*.md"))


def links(page):
    """Each file of ours that a page links to or shows, with the anchor if there is one."""
    for name, anchor in re.findall(r"\]\(([^:#)]*)#?([^:)]*)\)", page.read_text("utf-8")):
        yield (page.parent / name if name else page).resolve(), anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_and_picture_is_linked_to():
    linked = {target for page in PAGES for target, _ in links(page) if target != page.resolve()}
    files = {path.resolve() for path in (ROOT / "docs").rglob("*.*") if path not in TRANSLATIONS}
    assert files - linked == set()


def test_a_translation_has_the_headings_and_links_of_its_english_page():
    def outline(page):
        return re.findall(r"(?m)^#+ |\]\([^)]*\)", page.read_text("utf-8"))

    assert TRANSLATIONS
    for page in TRANSLATIONS:
        assert outline(page) == outline(ROOT / "docs" / page.name), page.name

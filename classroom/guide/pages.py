"""From a page of docs/ to HTML."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

from django.conf import settings
from django.urls import reverse
from markdown_it import MarkdownIt
from markdown_it.token import Token

# In the order of the guide's menu. The other pages are for those who run the server.
NAMES = (
    "teaching",
    "lesson-plans",
    "assignments",
    "reports",
    "topics",
    "activities",
    "rules",
    "joining",
    "class-lists",
    "accounts",
    "school",
    "method",
)
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Page:
    name: str
    # English for a page that has not been translated.
    language: str
    title: str
    html: str


@cache
def page(name: str, language: str) -> Page:
    english = settings.DOCS_ROOT / f"{name}.md"
    translated = settings.DOCS_ROOT / language / f"{name}.md"
    source = translated if translated.exists() else english
    tokens = _parse(source)
    # A translation has the same headings, so the English anchors serve every language.
    for heading, text in zip(_headings(tokens), _headings(_parse(english)), strict=True):
        heading[0].attrSet("id", re.sub(r"[^\w -]", "", text[1].lower()).replace(" ", "-"))
    for token in tokens:
        _point_into_site(token.children or [])
        if token.type == "table_open":
            # A wide table scrolls, which the keyboard must be able to do too.
            token.attrSet("tabindex", 0)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return Page(name, language if source == translated else "en", _headings(tokens)[0][1], html)


def _parse(path: Path) -> list[Token]:
    return _MARKDOWN.parse(path.read_text(encoding="utf-8"))


def _headings(tokens: list[Token]) -> list[tuple[Token, str]]:
    openings = [index for index, each in enumerate(tokens) if each.type == "heading_open"]
    return [(tokens[index], tokens[index + 1].content) for index in openings]


def _point_into_site(words: list[Token]) -> None:
    """A link to a page that is not in the guide becomes plain text."""
    is_plain = False
    for token in words:
        if token.type == "image":
            name = PurePosixPath(str(token.attrs["src"])).stem
            token.attrs |= {"src": reverse("guide-picture", args=[name]), "loading": "lazy"}
        elif token.type == "link_open":
            path, mark, anchor = str(token.attrs["href"]).partition("#")
            name = PurePosixPath(path).stem
            is_plain = bool(path) and name not in NAMES
            if name in NAMES:
                token.attrs["href"] = reverse("guide-page", args=[name]) + mark + anchor
        if token.type in ("link_open", "link_close"):
            token.hidden = is_plain

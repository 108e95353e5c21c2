"""Finding words that were never marked for translation.

The `pseudo_language` fixture writes every marked message in full-width letters, in any language
and with or without a catalog. Whatever is then left in plain letters was not marked.
"""

import re
from string import ascii_letters

import pytest
from bs4 import BeautifulSoup
from django.core.cache import caches
from django.utils.translation.trans_real import CONTEXT_SEPARATOR, DjangoTranslation

from analytics.reports import letters
from classroom.lessons.board import overview
from classroom.models import ClassSession, JoinRequest, Language, SchoolClass, Student, Teacher
from games.engine.catalog import GAMES

_FULL_WIDTH = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
_GAP_OR_MARKUP = re.compile(r"(%\(\w+\)[-.\d]*[a-z]|%[%sd]|\{[^{}]*\}|</?[a-z][^>]*>|&\w+;)")
_READ_ATTRIBUTES = ("alt", "aria-label", "aria-description", "data-confirm", "placeholder", "title")
_ADDRESS_OR_GAP = re.compile(r"https?://\S+|\{\w+\}")
_WORD = re.compile(r"[A-Za-z]{2,}")


@pytest.fixture
def pseudo_language(monkeypatch):
    monkeypatch.setattr(DjangoTranslation, "gettext", lambda _, message: _widened(message))
    monkeypatch.setattr(
        DjangoTranslation,
        "ngettext",
        lambda _, one, many, count: _widened(one if count == 1 else many),
    )
    _forget_words()
    yield
    _forget_words()


def _forget_words():
    for each in (overview.progress_words, overview.player_state, letters.words_of_row):
        each.cache_clear()
    for each in caches.all():
        each.clear()


def _widened(message):
    parts = _GAP_OR_MARKUP.split(message.rpartition(CONTEXT_SEPARATOR)[2])
    parts[::2] = [text.translate(_FULL_WIDTH) for text in parts[::2]]
    return "".join(parts)


def unmarked_in(html, allowed=()):
    """The page's texts that hold a plain word, other than the school's names and `allowed`."""
    known = {word.lower() for text in (*_names(), *allowed) for word in _WORD.findall(text)}
    return [
        " ".join(text.split())
        for text in _texts(html)
        if {word.lower() for word in _WORD.findall(_ADDRESS_OR_GAP.sub("", text))} - known
    ]


def _texts(html):
    # By default the parser would set the words inside a <template> apart.
    page = BeautifulSoup(html, "html.parser", string_containers={})
    for tag in page.select("script, style, code"):
        tag.extract()
    yield from page.stripped_strings
    for tag in page.find_all():
        yield from (tag[name] for name in _READ_ATTRIBUTES if tag.has_attr(name))


def _names():
    yield from ("Sumsleuth", "UTC", *Language.values, *Language.labels)
    yield from (game.title for game in GAMES.values())
    yield from Teacher.objects.values_list("username", flat=True)
    yield from SchoolClass.objects.values_list("name", flat=True)
    yield from JoinRequest.objects.values_list("name", flat=True)
    yield from (session.spaced_join_code for session in ClassSession.objects.all())
    yield from (student.full_label for student in Student.objects.all())

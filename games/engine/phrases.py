"""Words that are put into their reader's language only when they are shown."""

from collections.abc import Callable
from gettext import NullTranslations
from typing import Protocol
from unicodedata import bidirectional

_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLI", "RLO"}


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


# The engine knows only English, until the application lends it a translator.
_translator: Translator = NullTranslations()


class Phrase:
    """`str()` gives it in the language of the moment."""

    def __init__(self, render: Callable[[], str]) -> None:
        self._render = render

    def __str__(self) -> str:
        return self._render()

    def __repr__(self) -> str:
        return repr(str(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | Phrase) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


Words = str | Phrase


def translate_with(translator: Translator) -> None:
    global _translator
    _translator = translator


def phrase(english: str, /, **values: object) -> Phrase:
    """`{name}` marks a gap for a value, which may be a phrase too."""
    return Phrase(lambda: _translator.gettext(english).format(**values))


def counted(one: str, many: str, count: int, /, **values: object) -> Phrase:
    return Phrase(lambda: _translator.ngettext(one, many, count).format(count=count, **values))


def joined(*parts: Words, by: str = " ") -> Phrase:
    return Phrase(lambda: by.join(map(str, parts)))


def isolated(name: str) -> str:
    """A name that cannot reorder the plain text around it, as `<bdi>` does in markup."""
    if any(bidirectional(letter) in _RIGHT_TO_LEFT for letter in name):
        return f"\u2068{name}\u2069"
    return name

"""Words that are stored in every language, so that no reader waits for a game to be replayed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import orjson
from django.conf import settings
from django.db import models
from django.utils import translation

from games.engine.phrases import Phrase, Words


class StoredWords(Phrase):
    def __init__(self, by_language: dict[str, str]) -> None:
        super().__init__(lambda: self.in_language(translation.get_language()))
        self.by_language = by_language

    def __bool__(self) -> bool:
        return any(self.by_language.values())

    def in_language(self, language: str | None) -> str:
        return self.by_language.get(language or "en", self.by_language["en"])


if TYPE_CHECKING:
    _Field = models.TextField[Words, StoredWords]
else:
    _Field = models.TextField


class WordsField(_Field):
    """Takes a phrase, and gives back one that reads in the language of the moment.

    The column holds a JSON object by language, or plain text that is known only in English.
    """

    def get_prep_value(self, value: Any) -> Any:
        if value is None or (isinstance(value, str) and not value.startswith("{")):
            return value
        words = value if isinstance(value, StoredWords) else _in_every_language([value])[0]
        return orjson.dumps(words.by_language).decode()

    def from_db_value(self, value: str | None, *_: Any) -> StoredWords | None:
        if value is None:
            return None
        return StoredWords(orjson.loads(value) if value.startswith("{") else {"en": value})


def word_now(rows: Sequence[models.Model], fields: Sequence[str]) -> None:
    """Spares the transaction that saves these rows from translating them."""
    cells = [
        (row, name) for row in rows for name in fields if isinstance(getattr(row, name), Phrase)
    ]
    worded = _in_every_language([getattr(row, name) for row, name in cells])
    for (row, name), words in zip(cells, worded, strict=True):
        setattr(row, name, words)


def _in_every_language(phrases: Sequence[object]) -> list[StoredWords]:
    worded = [StoredWords({}) for _ in phrases]
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            for words, each in zip(worded, phrases, strict=True):
                words.by_language[language] = str(each)
    return worded

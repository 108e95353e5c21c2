"""Words that are stored in every language, so that no reader waits for a game to be replayed."""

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
        return orjson.dumps(_in_every_language(value)).decode()

    def from_db_value(self, value: str | None, *_: Any) -> StoredWords | None:
        if value is None:
            return None
        return StoredWords(orjson.loads(value) if value.startswith("{") else {"en": value})


def _in_every_language(words: object) -> dict[str, str]:
    by_language = {}
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            by_language[language] = str(words)
    return by_language

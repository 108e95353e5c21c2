"""What a cell looks like, for when no heading says what it is."""

import re
from collections.abc import Callable, Sequence

from classroom.roster import vocabulary
from classroom.roster.names import folded

_NEVER_IN_A_NAME = re.compile(r"[@<>{}\[\]=/\\|:;!?#$%&*_+]|^\d|\w{3}\.\w{2}")
_ID = re.compile(r"[\w-]{0,40}\d[\w-]{0,40}")
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}")
_TITLE = re.compile(rf":|^#|{_DATE.pattern}|\b20\d\d\b|\b\d{{1,2}}[º°]? ?[A-Za-z]\b|^\d+\.? \D")
_NUMBER = re.compile(r"\d+")
_MOST_WORDS = 7


def most(values: Sequence[str], test: Callable[[str], object]) -> bool:
    return sum(1 for value in values if test(value)) > len(values) / 2


def has_letters(text: str) -> bool:
    return any(character.isalpha() for character in text)


def like_name(text: str) -> bool:
    words = text.split()
    in_lower_case = [word for word in words if word.islower()]
    # "Bram van der Wijl" and "mia lopez" are names, and "Bring a ruler tomorrow" is not.
    is_sentence = len(words) > 3 and len(in_lower_case) > 2 and words[-1].islower()
    # A full stop ends "Mia L." and "Sam Lee Jr.", but no longer word of a name.
    is_sentence |= len(words) > 2 and text.endswith(".") and len(words[-1]) > 4
    is_short = len(words) <= _MOST_WORDS
    return has_letters(text) and is_short and not is_sentence and not _NEVER_IN_A_NAME.search(text)


def like_id(text: str) -> bool:
    return bool(_ID.fullmatch(text)) and not _DATE.fullmatch(text)


def has_digits(text: str) -> bool:
    return any(character.isdigit() for character in text)


def like_figure(text: str) -> bool:
    return has_digits(text) and not has_letters(text)


def like_email(text: str) -> bool:
    return "@" in text


def like_title(text: str) -> bool:
    """A title, a footer or a sum: "Class 7B", "Total: 6" or "Page 1 of 2"."""
    if not has_letters(text) or folded(text) in vocabulary.SUMMARIES or _TITLE.search(text):
        return True
    words = [folded(word) for word in text.split()]
    if len(words) > 1 and any(word in vocabulary.TITLE_WORDS for word in words):
        return True
    return has_digits(text) and words[0] in vocabulary.TITLE_STARTS


def titles_among(names: Sequence[str]) -> set[str]:
    titles = {name for name in names if like_title(name)}
    plain = [name for name in names if name not in titles]
    if not most(plain, has_digits):
        return titles
    # Where students go by "Student 12", "Student 2026" is one of them.
    patterns = {_NUMBER.sub("0", name) for name in plain}
    return {title for title in titles if _NUMBER.sub("0", title) not in patterns}


def counts_up(values: Sequence[str]) -> bool:
    """Whether a column only numbers the rows."""
    numbers = [value.rstrip(".)") for value in values]
    return numbers == [str(number) for number in range(1, len(values) + 1)]

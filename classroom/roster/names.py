"""Students' names: how they are split, compared, put in order and told apart."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from anyascii import anyascii

LONGEST_NAME = 100
LONGEST_CLASS_NAME = 80
# Persian and Indic names need these two; all other invisible characters are noise.
_JOINERS = "\u200c\u200d"
_TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]*m")
_SUFFIX = re.compile(r", ?(?=(?:Jr|Sr|II|III|IV)\.?(?:,|$))")
_BETWEEN_WORDS = re.compile(r"[\s,\-\u2010-\u2015]+")
# Any letter that folding keeps, and that sorts after the Latin ones.
_AFTER_Z = "\N{GREEK SMALL LETTER OMEGA}"
_NUMBER = re.compile(r"[0-9]+")
# A name is the same with or without its marks in these scripts. In Hindi, Thai or Japanese,
# a mark makes another name.
_SCRIPTS_WITH_OPTIONAL_MARKS = ("LATIN", "GREEK", "HEBREW", "ARABIC", "CYRILLIC SMALL LETTER IO")
# Unicode counts these as letters, but they are apostrophes and the Arabic stretching stroke.
_NOT_LETTERS = ("MODIFIER LETTER", "ARABIC TATWEEL")


@dataclass(frozen=True)
class Name:
    given: str
    family: str = ""

    @property
    def full(self) -> str:
        return f"{self.given} {self.family}".strip()

    @property
    def key(self) -> str:
        """Equal for two spellings of one whole name, wherever each was split."""
        return name_key(self.full)

    def answers_to(self, text: str) -> bool:
        """Whether this is the first name, or the name with some or all of the last name."""
        return name_key(text) in _short_forms(self)

    def resembles(self, text: str) -> bool:
        """Also true of half a first name, and of a last name where this name has none."""
        if self.answers_to(text):
            return True
        is_half = name_key(text) in _beginnings(self.given)
        return is_half or (not self.family and self.key in _beginnings(text))

    def sort_key(self, *, last_name_first: bool = False) -> tuple[str, ...]:
        parts = [self.family, self.given] if last_name_first and self.family else [self.full]
        return tuple(map(alphabetical, parts))


@dataclass(frozen=True)
class Label:
    short: str
    namesake: int


def tidy(text: str) -> str:
    """Text in NFC, with single plain spaces and nothing invisible."""
    if not text.isprintable():
        text = "".join(filter(_is_kept, _TERMINAL_COLOR.sub("", text)))
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(maxsize=32768)
def folded(text: str) -> str:
    """Only the letters and digits, without case or accents. Each script stays itself."""
    if text.isascii():
        return "".join(filter(str.isalnum, text.lower()))
    kept = []
    marks_count = False
    for character in unicodedata.normalize("NFKC", text).casefold():
        if not unicodedata.category(character).startswith("M"):
            letters, marks_count = _folded_letter(character)
            kept.append(letters)
        elif marks_count:
            kept.append(character)
    return "".join(kept)


def words_of(text: str) -> list[str]:
    """The folded words of a name. A hyphen parts words, and an apostrophe does not."""
    return [word for word in map(folded, _BETWEEN_WORDS.split(text)) if word]


@lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    """Equal for "Anne-Marie", "anne marie" and "AnneMarie"."""
    words = words_of(text)
    if not words:
        return text
    *start, last = words
    # An initial stays apart, or else Paul A. would be Paula.
    is_initial = len(last) == 1 and last.islower() and any(len(word) > 1 for word in start)
    return f"{''.join(start)} {last}" if is_initial else "".join(words)


@lru_cache(maxsize=4096)
def alphabetical(text: str) -> str:
    """A key to sort by. Ł stands with L, Ñ between N and O, and Room 9 before Room 12."""
    words = words_of(text.casefold().replace("ñ", "n" + _AFTER_Z))
    return _NUMBER.sub(lambda number: number[0].zfill(10), " ".join(words))


def without_suffix_comma(full: str) -> str:
    """The comma in "Leo King, Jr." does not part a last name from a first."""
    return _SUFFIX.sub(" ", full)


def split_name(full: str) -> Name:
    """A name splits at its comma ("Last, First"), or else at its first space."""
    full = without_suffix_comma(full)
    if "," in full:
        family, _, given = (part.strip() for part in full.partition(","))
        return Name(given, family) if given else Name(family)
    given, _, family = full.partition(" ")
    return Name(given, family)


def split_family_first(full: str) -> Name:
    """As in "LE GALL Anne Marie". With no capitals or comma to go by, the last word is given."""
    words = full.split()
    if "," in full or len(words) < 2:
        return split_name(full)
    family_words = leading_capitals(full) or len(words) - 1
    return Name(" ".join(words[family_words:]), " ".join(words[:family_words]))


def leading_capitals(full: str) -> int:
    """How many words in capitals come before the rest of a name."""
    for count, word in enumerate(full.split()):
        if not word.isupper() or len(folded(word)) < 2:
            return count
    return 0


def labels_for(names: Sequence[Name], numbers: Sequence[int]) -> list[Label]:
    """The shortest form of each name that no other shares.

    Namesakes keep the `numbers` that they have, and those with 0 get the next ones.
    """
    forms = [(name.given, _with_initial(name), name.full) for name in names]
    shared = Counter(form for each in forms for form in set(map(name_key, each)))
    taken = defaultdict(list)
    for name, number in zip(names, numbers, strict=True):
        taken[name.key].append(number)
    labels = []
    for name, number, its_forms in zip(names, numbers, forms, strict=True):
        namesakes = taken[name.key]
        if len(namesakes) > 1:
            namesake = number or max(namesakes) + 1
            namesakes.append(namesake)
            labels.append(Label(f"{name.full} ({namesake})", namesake))
        else:
            unshared = (form for form in its_forms if shared[name_key(form)] == 1)
            labels.append(Label(next(unshared, name.full), 0))
    return labels


def _is_kept(character: str) -> bool:
    is_invisible = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return character.isspace() or character in _JOINERS or not is_invisible


@lru_cache(maxsize=4096)
def _folded_letter(character: str) -> tuple[str, bool]:
    """What stands for it, and whether the marks that follow it count."""
    description = unicodedata.name(character, "")
    if not character.isalnum() or description.startswith(_NOT_LETTERS):
        return "", False
    if description.startswith("LATIN"):
        return folded(anyascii(character)), False
    if description.startswith(_SCRIPTS_WITH_OPTIONAL_MARKS):
        return unicodedata.normalize("NFD", character)[0], False
    return character, True


@lru_cache(maxsize=1024)
def _short_forms(name: Name) -> set[str]:
    """A pasted "Mary Jane Watson" has "Jane" in its last name, so any word may end a first name."""
    forms = {name.key, name_key(f"{name.family} {name.given}")}
    first_name = name.given
    for word in words_of(name.family):
        for start in (name.given, first_name):
            forms |= {name_key(f"{start} {word}"), name_key(f"{start} {word[0]}")}
        first_name += f" {word}"
    return forms | {name_key(name.given)}


def _beginnings(text: str) -> set[str]:
    words = words_of(text)
    return {name_key(" ".join(words[:count])) for count in range(1, len(words))}


def _with_initial(name: Name) -> str:
    return f"{name.given} {name.family[0]}." if name.family else name.given

"""Students' names, and labels that tell students apart."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

LONGEST_NAME = 100
# Persian and Indic names need these two; all other invisible characters are noise.
_JOINERS = "\u200c\u200d"
_TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]*m")
_SUFFIX = re.compile(r", ?(?=(?:Jr|Sr|II|III|IV)\.?(?:,|$))")


@dataclass(frozen=True)
class Name:
    given: str
    family: str = ""

    @property
    def full(self) -> str:
        return f"{self.given} {self.family}".strip()

    @property
    def sort_key(self) -> str:
        letters = unicodedata.normalize("NFKD", self.full.casefold())
        return "".join(letter for letter in letters if not unicodedata.combining(letter))


@dataclass(frozen=True)
class Label:
    short: str
    namesake: int


def tidy(text: str) -> str:
    """Text in NFC, with single plain spaces and nothing invisible."""
    if not text.isprintable():
        text = "".join(filter(_is_kept, _TERMINAL_COLOR.sub("", text)))
    return " ".join(unicodedata.normalize("NFC", text).split())


def folded(text: str) -> str:
    """Only the letters and digits, without case or accents, for comparing."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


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
    shared = Counter(form for each in forms for form in {form.casefold() for form in each})
    taken = defaultdict(list)
    for name, number in zip(names, numbers, strict=True):
        taken[name.full.casefold()].append(number)
    labels = []
    for name, number, its_forms in zip(names, numbers, forms, strict=True):
        namesakes = taken[name.full.casefold()]
        if len(namesakes) > 1:
            namesake = number or max(namesakes) + 1
            namesakes.append(namesake)
            labels.append(Label(f"{name.full} ({namesake})", namesake))
        else:
            unshared = (form for form in its_forms if shared[form.casefold()] == 1)
            labels.append(Label(next(unshared, name.full), 0))
    return labels


def _is_kept(character: str) -> bool:
    is_invisible = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return character.isspace() or character in _JOINERS or not is_invisible


def _with_initial(name: Name) -> str:
    return f"{name.given} {name.family[0]}." if name.family else name.given

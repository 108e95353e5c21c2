"""Students' names, and labels that tell students apart."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

LONGEST_NAME = 100
# Persian and Indic names need these two; all other invisible characters are noise.
_JOINERS = "\u200c\u200d"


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
    kept = [
        character
        for character in text
        if character.isspace()
        or character in _JOINERS
        or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    ]
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def split_name(full: str) -> Name:
    """A name splits at its comma ("Last, First"), or else at its first space."""
    if "," in full:
        family, _, given = (part.strip() for part in full.partition(","))
        return Name(given, family) if given else Name(family)
    given, _, family = full.partition(" ")
    return Name(given, family)


def labels_for(names: Sequence[Name]) -> list[Label]:
    """The shortest form of each name that no other shares. Namesakes are numbered in order."""
    forms = [(name.given, _with_initial(name), name.full) for name in names]
    shared = Counter(form for each in forms for form in {form.casefold() for form in each})
    same_name = Counter(name.full.casefold() for name in names)
    numbered: Counter[str] = Counter()
    labels = []
    for name, its_forms in zip(names, forms, strict=True):
        key = name.full.casefold()
        if same_name[key] > 1:
            numbered[key] += 1
            labels.append(Label(f"{name.full} ({numbered[key]})", numbered[key]))
        else:
            unshared = (form for form in its_forms if shared[form.casefold()] == 1)
            labels.append(Label(next(unshared, name.full), 0))
    return labels


def _with_initial(name: Name) -> str:
    return f"{name.given} {name.family[0]}." if name.family else name.given

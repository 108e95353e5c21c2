"""The name or the id in a cell, without the marks, addresses and private notes around it."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from classroom.roster import vocabulary
from classroom.roster.names import LONGEST_NAME, folded, words_of

DATE = re.compile(r"\b(\d{1,4})[-/.](\d{1,2})[-/.](\d{1,4})\b")
BRACKETS = re.compile(r"[(\[{（【][^)\]}）】]{0,200}[)\]}）】]?|<[^<>@]{0,200}>")  # noqa: RUF001
ADDRESS = re.compile(r"(?<![^\s,;<(])(?:[^\s,;<(@]+@[^\s,;>)]+|https?://\S+)")
_PHONE = re.compile(r"\+?\b\d{2,5}(?:[ .-]\d{2,6}){2,4}\b|\b\d{3}-\d{4}\b|\b0\d{4} \d{6}\b")
_NICKNAME = re.compile(r"""(?<=\s)(?:["“„«][^"”“»]*["”“»]|['‘][^'’]*['’](?!\w))""")  # noqa: RUF001
_LIST_MARK = re.compile(
    r"(?:\d+[º°ª]?(?![^\W\d])|\d+(?=[A-Z][a-z])|(?:[a-z]|[ivx]+)\. |[A-Za-z]\)|[ox] (?=[A-Z])"
    r"|(?i:n[or]?[.º°]) ?(?=\d)|[^\w?\ufffd'’]|_|['’](?!\w))*"
)
_NOTE_MARK = re.compile(
    r"[:;*|=#!<>+&\\~%$^@†\u2190-\u24ff\u2600-\u2bff\U0001f000-\U0001faff]"
    r"|(?<!\b[sdaSDA])/|\s[^\w\s?\ufffd'’,]|\s\?(?!\w)|[-–—]\s|--|\.\.|…|(?<=\w{5})\.\s"
    r"|(?<=\w{3})—(?=\w{3})|(?<=[a-z]{3})(?=[A-Z]{3})"
    r"|\s\w{3,9}\.? \d\d?(?:st|nd|rd|th)?, (?:19|20)\d\d\b"
)
_AFTER_HYPHEN = re.compile(r"[-–](\w+)")
_PUNCTUATION = " .,'’‘`´·・-‐‑–/\u200c\u200d"  # noqa: RUF001
_ID = re.compile(r"[\w-]{0,40}\d[\w-]{0,40}")
_BARE_DATE = re.compile(r"(199|20[0-3])\d((0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01]))?")
_LABELS = vocabulary.TITLE_WORDS | vocabulary.TITLE_STARTS
_MOST_WORDS = 7


def most(values: Sequence[str], test: Callable[[str], object]) -> bool:
    return sum(1 for value in values if test(value)) > len(values) / 2


@lru_cache(maxsize=32768)
def name_in(cell: str) -> str:
    """Empty if the cell holds no name."""
    if cell.isalpha():
        return cell[:LONGEST_NAME]
    text = _without_asides(cell[: 4 * LONGEST_NAME])
    text = _LIST_MARK.sub("", text, count=1)
    text = _NOTE_MARK.split(text, maxsplit=1)[0].replace(" ,", ",")
    words = _AFTER_HYPHEN.sub(_parted_if_a_note, text).split()
    length = next((at for at in range(1, len(words)) if _starts_a_note(words, at)), len(words))
    name = " ".join(words[:length]).strip(" ,-–—")
    if length < len(words) and words[length].islower():
        # As in "Quennell-front row".
        name = re.sub(r"(?<=\w{3})[-–][a-z]{3,}$", "", name)
    # A full stop belongs to "Mia L." and "Lee Jr.", but not to a longer word.
    name = re.sub(r"(?<=\w{4})\.$", "", name)
    return name[:LONGEST_NAME].rstrip() if any(map(str.isalpha, name)) else ""


def has_note(typed: str) -> bool:
    """Whether a name that was typed on purpose plainly has something else with it."""
    has_mark = BRACKETS.search(typed) or _NOTE_MARK.search(typed) or DATE.search(typed)
    words = typed.split()
    others = words[2:] if _starts_with_a_name(words) else words
    return bool(has_mark or _PHONE.search(typed)) or has_note_word(" ".join(others))


def id_in(cell: str) -> str:
    if DATE.fullmatch(cell) or "@" in cell or folded(cell) in vocabulary.NO_ID:
        return ""
    if whole_number := re.fullmatch(r"(\d+)[.,]00?", cell):
        return whole_number[1]
    first, *others = BRACKETS.sub(" ", cell).lstrip("#' ").split() or [""]
    # An id can have spaces, as in "AB 123 456", but a note is no part of it.
    while others and others[0].isalnum() and not others[0].isalpha():
        first += f" {others.pop(0)}"
    return "" if others and first.isalpha() else first.rstrip(",;:*")[:LONGEST_NAME]


def id_beside(cell: str) -> str:
    """The id in "Lopez, Mia (7001)" or "7001 Mia Lopez", if that is what the number is."""
    text = _PHONE.sub(" ", DATE.sub(" ", ADDRESS.sub(" ", cell[: 4 * LONGEST_NAME])))
    found = re.findall(r"\b[A-Za-z]{0,3}-?\d{4,9}\b", text)
    return found[0] if len(found) == 1 and found[0] not in name_in(cell) else ""


def are_dates(numbers: Sequence[str]) -> bool:
    """Whether they could all be years or days of birth, as 2015 and 20150309 could."""
    return all(map(_BARE_DATE.fullmatch, numbers))


def namesake_in(cell: str) -> int:
    """The number in a label such as "Sam Fox (2)"."""
    found = re.search(r" \((\d{1,3})\)$", cell)
    return int(found[1]) if found else 0


def like_name(name: str) -> bool:
    words = main_words(name)
    if not words or len(words) > _MOST_WORDS or len(name) >= LONGEST_NAME or name[0].isdigit():
        return False
    # "mia lopez" is a name, and "Bring a ruler" is not.
    is_sentence = sum(map(str.islower, words)) > (3 if name.islower() else 1)
    is_file_or_site = re.search(r"\w{3}\.\w{2}", name)
    is_spelled = all(
        letter in _PUNCTUATION or unicodedata.category(letter)[0] in "LMN" for letter in name
    )
    return is_spelled and not (is_sentence or is_file_or_site)


def like_id(cell: str) -> bool:
    return bool(_ID.fullmatch(cell)) and not (DATE.fullmatch(cell) or _PHONE.fullmatch(cell))


def may_end_in_a_note(name: str) -> bool:
    """As in "Kwame shy" and "Orla Fenwright CPP"."""
    first, *others = main_words(name)
    is_in_capitals = bool(others) and others[-1].isupper() and len(others[-1].split(".")[0]) > 1
    return first.istitle() and (is_in_capitals or any(map(_is_plain_word, others)))


def has_note_word(text: str) -> bool:
    return not vocabulary.NOTE_WORDS.isdisjoint(words_of(text))


def like_note(text: str) -> bool:
    first = text.split()[0] if text else ""
    return first.strip(",.") in vocabulary.NOTE_INITIALS or has_note_word(first)


def main_words(name: str) -> list[str]:
    """All but the likes of "van der" and "Jr."."""
    return [word for word in name.split() if not _is_particle(word)] or name.split()[:1]


@lru_cache(maxsize=32768)
def is_whole_name(name: str) -> bool:
    return len(main_words(name)) > 1


def _without_asides(text: str) -> str:
    for aside in (ADDRESS, BRACKETS, DATE, _PHONE, _NICKNAME):
        text = aside.sub(" ", text)
    return text.replace('"', "").replace("“", "").replace("”", "")


def _parted_if_a_note(after_hyphen: re.Match[str]) -> str:
    return f" {after_hyphen[1]}" if like_note(after_hyphen[1]) else after_hyphen[0]


def _starts_a_note(words: Sequence[str], at: int) -> bool:
    word, before = words[at], " ".join(words[:at])
    if has_note_word(word):
        return at > 1 or not _starts_with_a_name(words)
    if before.endswith(",") and folded(word) in _LABELS and words[at + 1 :]:
        # As in "Mia Lopez, Grade 5".
        return len(words[at + 1]) <= 3
    if word.strip(",.") in vocabulary.ONLY_NOTE_INITIALS and not before.isupper():
        return True
    if word[0].isdigit():
        # "Mia 2" and "Student 2026" are all that some students go by.
        is_short = len(word) <= 3 or folded(before) in (*vocabulary.OF_THE_STUDENT, "number")
        return not (at == 1 and is_short) and not any(map(str.isdigit, before))
    is_in_lower_case = word.islower() and not _is_particle(word) and not before.islower()
    is_complete = is_whole_name(before) and not before.endswith(",")
    is_complete &= not any(map(str.islower, main_words(before)))
    if is_complete or (before.endswith(",") and is_whole_name(before)):
        return is_in_lower_case or word.strip(",.") in vocabulary.NOTE_INITIALS
    return False


def _is_plain_word(word: str) -> bool:
    return word.isalpha() and word.islower()


def _starts_with_a_name(words: Sequence[str]) -> bool:
    """As "Sam Speech" does, and "Sam speech" and "Sam IEP" do not."""
    return len({(word.islower(), word.isupper()) for word in words[:2]}) == 1


def _is_particle(word: str) -> bool:
    # "Al" and "Ben" are names as well.
    key = folded(word)
    return key in vocabulary.SUFFIXES or (word.islower() and key in vocabulary.PARTICLES)

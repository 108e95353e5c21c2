"""Bytes to text, in the encodings that spreadsheets and school systems write."""

import codecs
import re

from classroom.roster.errors import BadRoster
from games.engine.phrases import joined, phrase

# UTF-32 comes first, because its mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# Excel's three older kinds of CSV. General detectors need far more text than a class list has,
# so these are told apart by which one spells the likeliest names.
_OLD_ENCODINGS = {"cp1252": "Windows", "mac_roman": "Mac", "cp850": "MS-DOS"}
_LOWER = "a-zß-öø-ÿœšž"
_ACCENTED_UPPER = "À-ÖØ-ÞŒŠŽŸ"
_PUNCTUATION = "’‘´–—“”„«»ºª°€£•¿¡\xa0"  # noqa: RUF001
_CONSONANT = "[B-DF-HJ-NP-TV-Zb-df-hj-np-tv-z]"
_ODD_SPELLINGS = [
    # A character that Western European lists do not use.
    f"[^\\x00-\\x7f{_LOWER}{_ACCENTED_UPPER}{_PUNCTUATION}]",
    # A capital inside a word, or a small letter at its start.
    f"(?<=[{_LOWER}])[{_ACCENTED_UPPER}]",
    f"(?<=[A-Z])[{_ACCENTED_UPPER}](?=[a-z])",
    "(?<![a-zA-Z])[à-öø-ÿ](?=[a-z])",
    "[à-öø-ÿ](?=[A-Z])",
    # Punctuation inside a word, other than in "D’angelo".
    f"(?<=[a-z])(?!\xa0)[{_PUNCTUATION}](?=[a-z])",
    f"(?<=[A-Z])(?![’\xa0])[{_PUNCTUATION}](?=[a-z])",
    # A Mac's "ö" and a Polish "Ł", read as Windows text.
    f"(?<={_CONSONANT})š(?={_CONSONANT})",
    "£(?=[a-z])",
    # Three accents in a row are another alphabet.
    "(?<=[^\\x00-\\x7f]{2})[^\\x00-\\x7f]",
]
_ODD_SPELLING = re.compile("|".join(_ODD_SPELLINGS))
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_SAMPLE = 100_000
_SAVE_AS_UTF8 = phrase("Save it as “CSV UTF-8” or as .xlsx, and try again.")


def decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, and a note for the teacher if its encoding had to be worked out."""
    declared = _declared_encoding(data)
    try:
        text = data.decode(declared or "utf-8")
    except UnicodeDecodeError as error:
        if declared:
            raise BadRoster(
                joined(phrase("The file's text encoding is damaged."), _SAVE_AS_UTF8)
            ) from error
        _refuse_binary(data.decode("latin-1"))
        encoding = _likeliest_old_encoding(data[:_SAMPLE])
        note = phrase(
            "The file was read as {system} text. Check the accents.",
            system=_OLD_ENCODINGS[encoding],
        )
        return data.decode(encoding, errors="replace"), (str(note),)
    _refuse_binary(text)
    return text, ()


def _declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero half of each Latin letter.
    even, odd = data[0:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if abs(even - odd) > min(len(data), _SAMPLE) / 5:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _refuse_binary(text: str) -> None:
    sample = text[:_SAMPLE].rstrip("\0")
    if len(_CONTROL.findall(sample)) > 2 + len(sample) / 20:
        raise BadRoster(phrase("This is not a text, CSV or .xlsx file, so it is not a class list."))


def _likeliest_old_encoding(data: bytes) -> str:
    encodings = list(_OLD_ENCODINGS)
    if b"\r" in data and b"\n" not in data:
        # Only old Macs end lines so. The first encoding wins a tie.
        encodings.insert(0, "mac_roman")
    oddities = {
        encoding: len(_ODD_SPELLING.findall(data.decode(encoding, errors="replace")))
        for encoding in encodings
    }
    best = min(oddities, key=lambda encoding: oddities[encoding])
    accents = sum(byte > 127 for byte in data)
    if oddities[best] > accents / 4:
        raise BadRoster(joined(phrase("The file's text encoding cannot be told."), _SAVE_AS_UTF8))
    return best

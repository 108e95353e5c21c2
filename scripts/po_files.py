"""An app's Spanish catalog, held against what its source marks today."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": arguments for name, arguments in DEFAULT_KEYWORDS.items()},
    "gettext_noop": (1,),
    "phrase": (1,),
    "counted": (1, 2),
}
HEADER = {
    "Language": "es",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n != 1);",
}
# Named gaps of both kinds, a percent sign as templates write it, and markup.
_GAP = re.compile(r"%\(\w+\)[-.\d]*[a-z]|%[%sd]|\{[^{}]*\}|</?[a-z][^>]*>")


@dataclass(frozen=True, order=True)
class Message:
    english: str
    plural: str = ""
    context: str = ""


def marked_in_app(root: Path, app: str) -> dict[Message, str]:
    """Each message with the first file that has it, in the order of the source."""
    files = [*(root / app).rglob("*.py"), *(root / "templates" / app).rglob("*.*")]
    if app == "classroom":
        files += (root / "templates").glob("*.html")
    found: dict[Message, str] = {}
    for path in sorted(files):
        source = path.read_text(encoding="utf-8")
        if path.suffix != ".py":
            # Django turns the tags into gettext calls, at indents that Python would refuse.
            source = "\n".join(line.strip() for line in templatize(source).split("\n"))
        for _, words, _, context in extract("python", BytesIO(source.encode()), KEYWORDS):
            english, plural = (words, "") if isinstance(words, str) else words
            message = Message(english, plural, context or "")
            found.setdefault(message, path.relative_to(root).as_posix())
    return found


class Catalog:
    def __init__(self, root: Path, app: str) -> None:
        self.path = root / app / "locale" / "es" / "LC_MESSAGES" / "django.po"
        self.marked = marked_in_app(root, app)
        self.spanish: dict[Message, list[str]] = {}
        self.fuzzy: set[Message] = set()
        for entry in polib.pofile(str(self.path)) if self.path.exists() else ():
            message = Message(entry.msgid, entry.msgid_plural, entry.msgctxt or "")
            forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
            if all(forms) and not entry.obsolete:
                self.spanish[message] = forms
            if entry.fuzzy:
                self.fuzzy.add(message)

    def untranslated(self) -> list[Message]:
        return [each for each in self.marked if each not in self.spanish or each in self.fuzzy]

    def translate(self, message: Message, forms: list[str]) -> None:
        self.spanish[message] = forms
        self.fuzzy.discard(message)

    def faults(self) -> Iterator[str]:
        for message in self.untranslated():
            yield f"{'Fuzzy' if message in self.fuzzy else 'Untranslated'}: {message.english}"
        for message, forms in self.spanish.items():
            if message not in self.marked:
                yield f"Obsolete: {message.english}"
            elif not fits(message, forms):
                yield f"Mismatched gaps: {message.english}"

    def save(self) -> None:
        """Sorted and without file names, so that moving code changes nothing here."""
        file = polib.POFile(wrapwidth=0)
        file.header = "Model-translated. scripts/words keeps this file up to date."
        file.metadata = dict(HEADER)
        file.extend(map(self._entry, sorted(self.marked)))
        self.path.parent.mkdir(parents=True, exist_ok=True)
        file.save(str(self.path), newline="\n")

    def _entry(self, message: Message) -> polib.POEntry:
        entry = polib.POEntry(msgid=message.english, msgctxt=message.context or None)
        entry.flags = ["fuzzy"] if message in self.fuzzy else []
        forms = self.spanish.get(message, ["", ""])
        if message.plural:
            entry.msgid_plural = message.plural
            entry.msgstr_plural = dict(enumerate(forms))
        else:
            entry.msgstr = forms[0]
        return entry


def key(message: Message) -> str:
    """A short name that lasts as long as the English does."""
    return sha256(repr(message).encode()).hexdigest()[:6]


def fits(message: Message, forms: list[str]) -> bool:
    """Whether a translation has the forms, gaps and markup of its English."""
    if not message.plural:
        return [_gaps(form) for form in forms] == [_gaps(message.english)]
    if len(forms) != 2:
        return False
    one, many = _gaps(message.english), _gaps(message.plural)
    return _gaps(forms[0]) in (one, many) and _gaps(forms[1]) == many


def clashes(catalogs: list[Catalog]) -> Iterator[str]:
    """Django merges the catalogs, so one English message can have only one translation."""
    seen: dict[tuple[str, str, bool], list[str]] = {}
    for catalog in catalogs:
        for message, forms in catalog.spanish.items():
            first = seen.setdefault((message.context, message.english, bool(message.plural)), forms)
            if first != forms:
                yield f"Translated in two ways: {key(message)} {message.english} {first} {forms}"


def _gaps(text: str) -> set[str]:
    return set(_GAP.findall(text))

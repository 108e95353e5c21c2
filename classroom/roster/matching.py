"""What a class list changes in a class."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeAlias

from classroom.roster.cells import name_in
from classroom.roster.entries import Entry
from classroom.roster.names import Name, folded, name_key, words_of
from classroom.roster.tables import Reason
from games.engine.phrases import Words, counted, isolated, joined, phrase

_GROUPED_DIGITS = re.compile(r"\d{1,3}(?:[ ,.]?\d{3})*")
# In a whole school's list, a first name says nothing.
_MOST_ROWS_TO_MATCH_LOOSELY = 400
_SHORTEST_SCHOOL_ID = 4
# Such a row does not keep a student in the class.
_NOT_LISTED = (Reason.STAFF, Reason.ENDED, Reason.LISTED_TWICE, Reason.NO_NAME)


@dataclass(frozen=True)
class Member:
    """A student whom the class already has."""

    pk: int
    name: Name
    external_id: str
    label: str
    is_archived: bool
    namesake: int = 0

    @property
    def key(self) -> str:
        return f"student-{self.pk}"


class Kind(StrEnum):
    ADD = "add"
    RENAME = "rename"
    RESTORE = "restore"
    ARCHIVE = "archive"
    KEEP = "keep"


@dataclass(frozen=True)
class Change:
    kind: Kind
    entry: Entry | None
    member: Member | None
    # Why it should wait for the teacher's say, if it should.
    doubt: Words = ""
    # The students whom the entry could be, if the teacher has to say which.
    candidates: tuple[Member, ...] = ()

    @property
    def key(self) -> str:
        if self.member:
            return self.member.key
        assert self.entry is not None
        return f"row-{self.entry.row}" + (f"-{self.entry.part}" if self.entry.part else "")


Someone: TypeAlias = Entry | Member


def compare(members: Sequence[Member], entries: Sequence[Entry]) -> list[Change]:
    """A change for each entry, in order, and then one for each student who is not listed."""
    pairing = _Pairing(members, [entry for entry in entries if entry.reason not in _NOT_LISTED])
    changes = [
        _asking_who(entry, pairing.candidates[entry])
        if entry in pairing.candidates
        else _change_for(entry, pairing.pairs.get(entry))
        for entry in entries
    ]
    listed = set(pairing.pairs.values())
    # Of namesakes with no ids, the list cannot say which one left.
    blurred = {
        _spelling(each) for each, member in pairing.pairs.items() if not _is_sure(each, member)
    }
    asked = Counter(member for each in pairing.candidates.values() for member in each)
    accounted = {m for each in pairing.candidates.values() for m in each if asked[m] >= len(each)}
    for member in members:
        if member in listed or member in accounted or member.is_archived:
            continue
        doubt: Words = ""
        if _spelling(member) in blurred or member in asked:
            doubt = phrase(
                "The list has fewer students of this name, and no id to tell which one left."
            )
        elif not listed and not asked:
            doubt = phrase("Nobody in this class is on the list. Is it the right list?")
        changes.append(Change(Kind.ARCHIVE, None, member, doubt))
    return changes


def _change_for(entry: Entry, member: Member | None) -> Change:
    doubt = entry.reason.words if entry.reason else ""
    if member is None:
        return Change(Kind.ADD, entry, None, doubt)
    # A whole name is split at its first space for want of better, so the class knows best.
    is_split_anew = entry.name.full == member.name.full and " " not in entry.name.given
    if is_split_anew or _is_short_for(entry, member):
        entry = replace(entry, name=member.name)
    if _share_id(entry, member) and _words(entry).isdisjoint(_words(member)):
        doubt = phrase(
            "The id is the same, but the name is wholly different. Is it the same student?"
        )
    if member.is_archived:
        return Change(Kind.RESTORE, entry, member, doubt)
    has_new_id = entry.external_id and not _share_id(entry, member)
    if entry.name != member.name or has_new_id:
        return Change(Kind.RENAME, entry, member, doubt)
    return Change(Kind.KEEP, entry, member)


def as_additions(changes: Sequence[Change]) -> list[Change]:
    """For more students, and not the whole class: a name that it has may be a second child's."""
    additions = []
    for change in changes:
        entry, member = change.entry, change.member
        if entry is None:
            continue
        if member is None or member.is_archived or _share_id(entry, member):
            additions.append(change)
        elif change.kind is Kind.KEEP:
            doubt = phrase("The class already has this name. Tick it only for a second student.")
            additions.append(Change(Kind.ADD, entry, None, doubt))
        else:
            additions.append(_asking_who(entry, (member,)))
    return additions


def as_report(changes: Sequence[Change]) -> list[Change]:
    """A report on this class lists who played then, and not who is in it now."""
    if not any(change.entry and change.member for change in changes):
        return [change for change in changes if change.entry]
    doubt = phrase("This file is a report, so it may be out of date.")
    return [
        change if change.kind is Kind.KEEP else replace(change, doubt=change.doubt or doubt)
        for change in changes
        if change.entry
    ]


def minding_other_classes(changes: Sequence[Change], classes: Mapping[str, str]) -> list[Change]:
    """`classes` names the class that holds each id, among the teacher's other classes."""
    by_id = {plain_id(external_id): name for external_id, name in classes.items()}
    minded = []
    for change in changes:
        is_arriving = change.kind in (Kind.ADD, Kind.RESTORE) and not change.doubt
        if is_arriving and change.entry and (name := by_id.get(_id(change.entry))):
            doubt = phrase(
                "A student in {school_class} has this id. To keep their card and history, tick "
                "them on that class’s page, and move them or put them in both classes.",
                school_class=isolated(name),
            )
            change = replace(change, doubt=doubt)
        minded.append(change)
    return minded


def minding_nicknames(changes: Sequence[Change]) -> list[Change]:
    """For somebody who does not know the class: Alexander Kim may be its teacher's Alex Kim."""
    unlisted = defaultdict(list)
    for change in changes:
        if change.kind is Kind.ARCHIVE and change.member and not change.member.external_id:
            unlisted[name_key(change.member.name.family)].append(change.member)
    unlisted.pop("", None)
    minded = []
    for change in changes:
        entry = change.entry if change.kind is Kind.ADD and not change.doubt else None
        if entry and (candidates := unlisted.get(name_key(entry.name.family))):
            change = _asking_who(entry, tuple(candidates))
        minded.append(change)
    asked = {member for each in minded for member in each.candidates}
    return [each for each in minded if not (each.kind is Kind.ARCHIVE and each.member in asked)]


def is_same_child(entry: Entry, name: Name) -> bool:
    """For a student of another class who has the entry's id. A short id may be a list's number."""
    is_long_id = len(plain_id(entry.external_id)) >= _SHORTEST_SCHOOL_ID
    is_alike = not set(words_of(name.full)).isdisjoint(_words(entry))
    return name.key == entry.name.key or (is_long_id and is_alike)


def summary(changes: Sequence[Change]) -> Words:
    counts = Counter(change.kind for change in changes)
    done = {
        Kind.ADD: counted("{count} added", "{count} added", counts[Kind.ADD]),
        Kind.RENAME: counted("{count} renamed", "{count} renamed", counts[Kind.RENAME]),
        Kind.RESTORE: counted("{count} restored", "{count} restored", counts[Kind.RESTORE]),
        Kind.ARCHIVE: counted("{count} archived", "{count} archived", counts[Kind.ARCHIVE]),
    }
    parts = [words for kind, words in done.items() if counts[kind]]
    return joined(*parts, by=", ") if parts else phrase("nothing changed")


class _Pairing:
    """Pairs entries with members, by the surest signs first."""

    def __init__(self, members: Sequence[Member], entries: Sequence[Entry]) -> None:
        self.pairs: dict[Entry, Member] = {}
        self.candidates: dict[Entry, tuple[Member, ...]] = {}
        self._entries = sorted(entries, key=lambda entry: entry.reason is not None)
        self._taken: set[Member] = set()
        self._ids_count = not _is_numbered_anew(members, entries)
        current = [member for member in members if not member.is_archived]
        archived = [member for member in members if member.is_archived]

        self._pair_by(_id, current + archived)
        self._pair_by(lambda each: each.namesake and (each.name.key, each.namesake), members)
        for pool in (current, archived):
            self._pair_by(lambda each: not each.external_id and each.name, pool)
            self._ask_about_namesakes(pool)
            self._pair_by(lambda each: each.name, pool)
            self._pair_by(_spelling, pool)
            self._pair_by(lambda each: tuple(sorted(_words(each))), pool)
        if len(entries) <= _MOST_ROWS_TO_MATCH_LOOSELY:
            self._pair_short_names(current)

    def _pair_by(self, key: Callable[[Someone], Hashable], pool: Sequence[Member]) -> None:
        waiting = self._free_by(key, pool)
        for entry in self._unpaired() if waiting else []:
            if found := self._possible(entry, waiting.get(key(entry), [])):
                self.pairs[entry] = found[0]
                self._taken.add(found[0])

    def _ask_about_namesakes(self, pool: Sequence[Member]) -> None:
        """An id lasts, so it must not go to whichever namesake happens to come first."""
        waiting = self._free_by(_spelling, pool)
        if not waiting:
            return
        spellings = {entry: _spelling(entry) for entry in self._unpaired() if not entry.reason}
        listed = Counter(spellings.values())
        for entry, spelling in spellings.items():
            found = self._possible(entry, waiting.get(spelling, []))
            if entry.external_id and found and max(len(found), listed[spelling]) > 1:
                self.candidates[entry] = found
        self._taken.update(*self.candidates.values())

    def _pair_short_names(self, pool: Sequence[Member]) -> None:
        """A class that was built in a lesson has only first names, and so have some lists."""
        free = [member for member in pool if member not in self._taken]
        by_start = self._free_by(_start, free)
        found = {
            entry: [
                member
                for member in self._possible(entry, by_start.get(_start(entry), []))
                if entry.name.answers_to(member.name.full) or member.name.resembles(entry.name.full)
            ]
            for entry in self._unpaired()
        }
        claims = Counter(member for each in found.values() for member in each)
        for entry, members in found.items():
            if len(members) == 1 and claims[members[0]] == 1 and _is_plainly(entry, members[0]):
                self.pairs[entry] = members[0]
            elif members and not entry.reason:
                self.candidates[entry] = tuple(members)

    def _free_by(
        self, key: Callable[[Someone], Hashable], pool: Sequence[Member]
    ) -> dict[Hashable, list[Member]]:
        free = defaultdict(list)
        for member in pool:
            if member not in self._taken and key(member):
                free[key(member)].append(member)
        return free

    def _unpaired(self) -> list[Entry]:
        return [
            each for each in self._entries if not (each in self.pairs or each in self.candidates)
        ]

    def _possible(self, entry: Entry, members: Sequence[Member]) -> tuple[Member, ...]:
        free = (member for member in members if member not in self._taken)
        return tuple(each for each in free if not (self._ids_count and _ids_differ(entry, each)))


def _asking_who(entry: Entry, candidates: tuple[Member, ...]) -> Change:
    doubt = phrase("The class has a student with a name like this. Say who it is.")
    return Change(Kind.ADD, entry, None, doubt, candidates)


def _is_numbered_anew(members: Sequence[Member], entries: Sequence[Entry]) -> bool:
    """Whether the list has the same names under other ids, as one from another system does."""
    ids = {_id(member) for member in members} - {""}
    if not ids or any(_id(entry) in ids for entry in entries):
        return False
    known = {_spelling(member) for member in members if member.external_id}
    return len(known & {_spelling(entry) for entry in entries}) > 1


def _is_short_for(entry: Entry, member: Member) -> bool:
    """As "Mia" and "Mia L." are for Mia Lopez."""
    last_words = words_of(entry.name.family)
    is_short = not last_words or (len(last_words) == 1 and len(last_words[0]) == 1)
    is_other = entry.name.key != member.name.key
    return is_short and is_other and member.name.answers_to(entry.name.full)


def _is_plainly(entry: Entry, member: Member) -> bool:
    """Not so "Mary Jane", who may be Mary Jane Watson or another child."""
    return entry.name.answers_to(member.name.full) or _is_short_for(entry, member)


def _is_sure(entry: Entry, member: Member) -> bool:
    return _share_id(entry, member) or entry.namesake == member.namesake != 0


def plain_id(external_id: str) -> str:
    # A spreadsheet drops leading zeros when it saves a list again, and may group the digits.
    if _GROUPED_DIGITS.fullmatch(external_id):
        external_id = folded(external_id)
    return external_id.lstrip("0") or external_id


def _id(someone: Someone) -> str:
    return plain_id(someone.external_id)


def _share_id(entry: Entry, member: Member) -> bool:
    return bool(entry.external_id) and _id(entry) == _id(member)


def _ids_differ(entry: Entry, member: Member) -> bool:
    return bool(entry.external_id and member.external_id) and not _share_id(entry, member)


def _spelling(someone: Someone) -> str:
    # An earlier release may have stored a note or a list's mark with the name.
    return name_key(name_in(someone.name.full) or someone.name.full)


def _start(someone: Someone) -> str:
    return someone.name.key[:2]


def _words(someone: Someone) -> set[str]:
    return set(words_of(someone.name.full))

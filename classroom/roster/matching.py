"""What a class list changes in a class."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from classroom.roster.entries import Entry
from classroom.roster.names import Name, folded
from games.engine.phrases import Words, counted, joined, phrase


@dataclass(frozen=True)
class Member:
    """A student whom the class already has."""

    pk: int
    name: Name
    external_id: str
    label: str
    is_archived: bool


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

    @property
    def key(self) -> str:
        if self.member:
            return f"student-{self.member.pk}"
        return f"row-{self.entry.row}" if self.entry else ""


Someone: TypeAlias = Entry | Member


def compare(members: Sequence[Member], entries: Sequence[Entry]) -> list[Change]:
    """A change for each entry, in order, and then one for each student who is not listed."""
    pairs = _pair_up(members, entries)
    changes = [_change_for(entry, pairs.get(entry)) for entry in entries]
    listed = set(pairs.values())
    # Of namesakes with no ids, the list cannot say which one left.
    blurred = {_spelling(entry) for entry, member in pairs.items() if not _share_id(entry, member)}
    for member in members:
        if member in listed or member.is_archived:
            continue
        doubt: Words = ""
        if not listed:
            doubt = phrase("Nobody in this class is on the list. Is it the right list?")
        elif _spelling(member) in blurred:
            doubt = phrase(
                "The list has fewer students of this name, and no id to tell which one left."
            )
        changes.append(Change(Kind.ARCHIVE, None, member, doubt))
    return changes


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


def _pair_up(members: Sequence[Member], entries: Sequence[Entry]) -> dict[Entry, Member]:
    pairs: dict[Entry, Member] = {}
    ids_count = not _is_numbered_anew(members, entries)
    current = [member for member in members if not member.is_archived]
    archived = [member for member in members if member.is_archived]

    def pair_by(key: Callable[[Someone], Hashable], pool: Sequence[Member]) -> None:
        taken = set(pairs.values())
        waiting = defaultdict(list)
        for member in pool:
            if member not in taken and key(member):
                waiting[key(member)].append(member)
        for entry in entries:
            for member in waiting[key(entry)]:
                if entry not in pairs and not (ids_count and _ids_differ(entry, member)):
                    pairs[entry] = member
                    waiting[key(entry)].remove(member)
                    break

    pair_by(_id, current + archived)
    for pool in (current, archived):
        pair_by(_name_without_id, pool)
        pair_by(lambda someone: someone.name, pool)
        pair_by(_spelling, pool)
    unpaired = [entry for entry in entries if entry not in pairs]
    unlisted = [member for member in current if member not in pairs.values()]
    pair_by(_first_name, _known_by_first_name(unlisted, unpaired))
    return pairs


def _known_by_first_name(members: Sequence[Member], entries: Sequence[Entry]) -> list[Member]:
    """A class that was built in a lesson has only first names. These can mean only one entry."""
    in_class = Counter(_first_name(member) for member in members)
    in_list = Counter(_first_name(entry) for entry in entries)
    unique = {name for name in in_class if in_class[name] == in_list[name] == 1}
    return [each for each in members if not each.name.family and _first_name(each) in unique]


def _is_numbered_anew(members: Sequence[Member], entries: Sequence[Entry]) -> bool:
    """Whether the list has the same names under other ids, as one from another system does."""
    ids = {_id(member) for member in members} - {""}
    if any(_id(entry) in ids for entry in entries):
        return False
    known = {_spelling(member) for member in members if member.external_id}
    return len(known & {_spelling(entry) for entry in entries}) > 1


def _change_for(entry: Entry, member: Member | None) -> Change:
    if member is None:
        return Change(Kind.ADD, entry, None)
    doubt: Words = ""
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


def _id(someone: Someone) -> str:
    # A spreadsheet drops leading zeros when it saves a list again.
    return someone.external_id.lstrip("0") or someone.external_id


def _share_id(entry: Entry, member: Member) -> bool:
    return bool(entry.external_id) and _id(entry) == _id(member)


def _ids_differ(entry: Entry, member: Member) -> bool:
    return bool(entry.external_id and member.external_id) and not _share_id(entry, member)


def _name_without_id(someone: Someone) -> Name | None:
    return None if someone.external_id else someone.name


def _spelling(someone: Someone) -> str:
    return " ".join(sorted(_words(someone)))


def _words(someone: Someone) -> set[str]:
    return {folded(word) or word for word in someone.name.full.replace("-", " ").split()}


def _first_name(someone: Someone) -> str:
    return folded(someone.name.given)

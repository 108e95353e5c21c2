"""A OneRoster export, whose users' roles and classes are in files of their own."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from classroom.roster import delimited
from classroom.roster.errors import BadRoster
from classroom.roster.names import folded, tidy
from classroom.roster.sheets import Row
from games.engine.phrases import phrase

USERS = "users.csv"
FILES = ("roles.csv", "classes.csv", "enrollments.csv")
ID_HEADING = ("sourcedid",)
# The number by which the school's other lists usually know a student.
OTHER_ID_HEADING = ("identifier",)
# Joins a student's classes or roles in one cell.
SEPARATOR = " | "
_LONG_AGO, _NEVER = "0001-01-01", "9999-12-31"


@dataclass
class EnrolledClass:
    title: str
    grades: str
    subjects: str
    # The primary one first.
    teacher_ids: list[str] = field(default_factory=list)
    student_ids: list[str] = field(default_factory=list)


def joined(rows: list[Row], files: Mapping[str, str]) -> list[Row]:
    """The users, with added columns for their roles, their classes and their last day."""
    keys = [folded(cell) for cell in rows[0].cells] if rows else []
    if "sourcedid" not in keys:
        return rows
    titles = dict(each[:2] for each in _links(files, "classes.csv", "sourcedId", "title"))
    roles = _by_user(files, "roles.csv", "role")
    classes = _by_user(files, "enrollments.csv", "classSourcedId")
    header, *users = rows
    added = ["class", "exit date", *(["role"] if "roles.csv" in files else [])]
    result = [Row(header.number, [*header.raw, *added])]
    for user in users:
        user_id = user[keys.index("sourcedid")]
        its_roles, its_classes = roles[user_id], classes[user_id]
        last_day = min(max(ends.values(), default=_NEVER) for ends in (its_roles, its_classes))
        # Several classes may have one title.
        groups = [
            f"{titles[each]} ({each})"
            for each, end in its_classes.items()
            if each in titles and end != _LONG_AGO
        ]
        own = [*user.raw, *[""] * len(keys)][: len(keys)]
        more = [SEPARATOR.join(groups), last_day, SEPARATOR.join(its_roles)]
        result.append(Row(user.number, [*own, *more]))
    return result


def _by_user(files: Mapping[str, str], name: str, heading: str) -> Mapping[str, dict[str, str]]:
    """Each user's roles or classes, with the day on which each ends."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for user, value, end in _links(files, name, "userSourcedId", heading):
        found[user][value] = max(end, found[user].get(value, ""))
    return found


def classes_in(files: Mapping[str, str], today: str) -> list[EnrolledClass]:
    """Each class, with those who are enrolled in it today or later."""
    classes = {
        cells["sourcedid"]: EnrolledClass(tidy(cells["title"]), cells["grades"], cells["subjects"])
        for cells in _records(files, "classes.csv", "sourcedId", "title")
        if _last_day(cells) >= today
    }
    for cells in _records(files, "enrollments.csv", "userSourcedId", "classSourcedId", "role"):
        listed, user_id = classes.get(cells["classsourcedid"]), tidy(cells["usersourcedid"])
        if listed is None or _last_day(cells) < today:
            continue
        if cells["role"].lower() == "student":
            listed.student_ids.append(user_id)
        elif cells["role"].lower() == "teacher":
            is_primary = cells["primary"].lower() == "true"
            listed.teacher_ids.insert(0 if is_primary else len(listed.teacher_ids), user_id)
    return list(classes.values())


def _links(
    files: Mapping[str, str], name: str, first: str, second: str
) -> Iterator[tuple[str, str, str]]:
    """Two columns of a file, and the day on which the row ends."""
    first_key, second_key = folded(first), folded(second)
    for cells in _records(files, name, first, second):
        yield tidy(cells[first_key]), tidy(cells[second_key]), _last_day(cells)


def _records(files: Mapping[str, str], name: str, *needed: str) -> Iterator[Mapping[str, str]]:
    """By the folded heading. A column that is missing reads as empty, unless it is needed."""
    if not (text := files.get(name)):
        return
    records = delimited.records(text, max(",;\t", key=text.partition("\n")[0].count))
    keys = [folded(cell) for cell in next(records, [])]
    for heading in needed:
        if folded(heading) not in keys:
            raise BadRoster(
                phrase(
                    "{name} in the zip file has no {heading} column.", name=name, heading=heading
                )
            )
    for record in records:
        yield defaultdict(str, zip(keys, map(str.strip, record), strict=False))


def _last_day(cells: Mapping[str, str]) -> str:
    is_deleted = cells["status"].lower() in ("tobedeleted", "inactive")
    return _LONG_AGO if is_deleted else cells["enddate"] or _NEVER

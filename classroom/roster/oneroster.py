"""A OneRoster export, whose users' roles and classes are in files of their own."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from classroom.roster import delimited
from classroom.roster.decoding import decode
from classroom.roster.errors import BadRoster
from classroom.roster.names import folded, tidy
from classroom.roster.sheets import Row, Sheet
from games.engine.phrases import phrase

USERS = "users.csv"
# Joins a student's classes in one cell.
GROUP_SEPARATOR = " | "


def read_oneroster(files: Mapping[str, bytes]) -> Sheet:
    """The users, with a column each for their roles and their classes."""
    text, notes = decode(files[USERS])
    rows = delimited.read_rows(text)
    keys = [folded(cell) for cell in rows[0].cells] if rows else []
    if "sourcedid" not in keys:
        return Sheet(USERS, rows, notes)
    header, *users = rows
    added = {"class": _classes_by_user(files)}
    if "role" not in keys and "roles.csv" in files:
        added["role"] = _roles_by_user(files)

    joined = [Row(header.number, (*header.cells, *added))]
    for user in users:
        user_id = user[keys.index("sourcedid")]
        own = [user[column] for column in range(len(keys))]
        more = [GROUP_SEPARATOR.join(by_user[user_id]) for by_user in added.values()]
        joined.append(Row(user.number, (*own, *more)))
    return Sheet(USERS, joined, notes)


def _roles_by_user(files: Mapping[str, bytes]) -> Mapping[str, list[str]]:
    roles = defaultdict(list)
    for user, role in _current(files, "roles.csv", "userSourcedId", "role"):
        roles[user].append(role)
    return defaultdict(lambda: ["no role"], roles)


def _classes_by_user(files: Mapping[str, bytes]) -> Mapping[str, list[str]]:
    titles = dict(_current(files, "classes.csv", "sourcedId", "title"))
    classes = defaultdict(list)
    for user, class_id in _current(files, "enrollments.csv", "userSourcedId", "classSourcedId"):
        if class_id in titles:
            # Several classes may have one title.
            classes[user].append(f"{titles[class_id]} ({class_id})")
    return classes


def _current(
    files: Mapping[str, bytes], name: str, first: str, second: str
) -> Iterator[tuple[str, str]]:
    """Two columns of a file, without the rows that are marked for deletion."""
    if not files.get(name):
        return
    text, _ = decode(files[name])
    separator = max(",;\t", key=text.partition("\n")[0].count)
    records = delimited.records(text, separator)
    keys = [folded(cell) for cell in next(records, [])]
    for heading in (first, second):
        if folded(heading) not in keys:
            raise BadRoster(
                phrase(
                    "{name} in the zip file has no {heading} column.", name=name, heading=heading
                )
            )
    first_key, second_key = folded(first), folded(second)
    for record in records:
        cells = defaultdict(str, zip(keys, record, strict=False))
        if cells["status"].lower() != "tobedeleted":
            yield tidy(cells[first_key]), tidy(cells[second_key])

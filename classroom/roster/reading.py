"""From a table, and the teacher's answers about it, to a class list."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from classroom.roster import cells
from classroom.roster.columns import Use
from classroom.roster.entries import Entry, read_entries
from classroom.roster.errors import Unclear
from classroom.roster.names import Name
from classroom.roster.tables import Table
from games.engine.phrases import Words, isolated, phrase


@dataclass(frozen=True)
class Answers:
    """What the teacher said about a table."""

    # By column letter. None leaves it to the headings.
    uses: Mapping[str, Use] | None = None
    skip_first_row: bool = False
    group: str = ""


@dataclass(frozen=True)
class ClassList:
    # Every row, with those that have a reason against them.
    entries: list[Entry]
    notes: list[str]
    is_report: bool = False

    @property
    def students(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.reason]


def choose_table(tables: Sequence[Table], sheet: str = "", encoding: str = "") -> Table:
    chosen = [table for table in tables if table.encoding == encoding]
    chosen = chosen or [table for table in tables if table.encoding == tables[0].encoding]
    for table in chosen:
        if table.name == sheet or (len(chosen) == 1 and not sheet):
            return table
    names = ", ".join(f"“{isolated(table.name)}”" for table in chosen)
    raise Unclear(
        phrase("Say which sheet holds the class. These have lists: {names}.", names=names)
    )


def read_list(table: Table, answers: Answers) -> ClassList:
    """Raises `Unclear` where only the teacher can say what is meant."""
    uses = [column.use for column in table.columns]
    if answers.uses is not None:
        uses = [answers.uses.get(column.letter, Use.NONE) for column in table.columns]
    elif table.question:
        raise Unclear(table.question)
    people = table.people
    if answers.skip_first_row:
        # Titles can stand above it.
        heading = next((each for each in people if all(each.cells)), people[0])
        people = [person for person in people if person is not heading]
    if answers.group:
        people = [person for person in people if answers.group in person.groups]
    entries = read_entries(people, uses, is_report=table.is_report)
    if not entries:
        raise Unclear(phrase("That leaves no students."))

    notes: list[Words] = [*table.notes]
    if Use.FAMILY_FIRST in uses:
        names = [person.cells[uses.index(Use.FAMILY_FIRST)] for person in people]
        if not all("," in name for name in names):
            notes.append(
                phrase("The names were read with the last name first. Check where they split.")
            )
    without_ids = Counter(
        each.name.full for each in entries if not (each.external_id or each.reason)
    )
    if not table.is_report and (twice := [name for name, rows in without_ids.items() if rows > 1]):
        names_twice = ", ".join(map(isolated, twice[:10]))
        notes.append(
            phrase(
                "Each row counts as a student, though these names repeat: {names}.",
                names=names_twice,
            )
        )
    if len(table.groups) > 1 and not answers.group:
        count = len(table.groups)
        notes.append(phrase("The list holds {count} classes or groups. All are read.", count=count))
    return ClassList(entries, [str(note) for note in notes], table.is_report)


def plain_names(table: Table) -> list[Name] | None:
    """The names, if each line is only a name, all have one shape and none comes twice."""
    if not table.is_bare or [column.use for column in table.columns] != [Use.FULL]:
        return None
    written = [person.cells[0] for person in table.people]
    shapes = set(map(_shape, written))
    # A third word could be a note, or half of a first name.
    is_short = all(len(cells.main_words(name)) <= 2 for name in written)
    names = [entry.name for entry in read_list(table, Answers()).students]
    is_each_once = len({name.key for name in names}) == len(written)
    # A blank line here and there sets off titles and groups.
    steps = {after.row - before.row for before, after in pairwise(table.people)}
    return names if len(shapes) == 1 and len(steps) < 2 and is_short and is_each_once else None


def _shape(name: str) -> tuple[bool, ...]:
    """Whether it has a comma, and whether each of its words is in lower case."""
    return ("," in name, *map(str.islower, cells.main_words(name)))

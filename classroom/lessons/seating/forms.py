"""A seating plan, made by hand."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from classroom.common.attendance import Person
from classroom.lessons import presets
from classroom.lessons.seating import plans
from classroom.lessons.seating.plans import OwnGame, PlannedTable
from classroom.models import ClassSession
from games.engine.api import MAX_SEATS, JsonObject
from games.engine.catalog import GAMES
from games.engine.phrases import isolated

SPARE_TABLES = 2


class PlanForm(forms.Form):
    """Fields are named `seat-TABLE-SEAT` and `game-TABLE`, counting from 0."""

    def __init__(
        self,
        data: QueryDict | None,
        session: ClassSession,
        people: Sequence[Person],
        shown: Sequence[PlannedTable],
    ) -> None:
        super().__init__(data)
        self._people = {str(person.student.pk): person for person in people}
        self._clash = plans.clashes_in(session)
        self._games: dict[str, OwnGame] = {}
        games = []
        for key, title, own_game in _games_on_offer(session):
            self._games[key] = own_game
            games.append((key, title))
        # A posted plan may be as long as any that was shown, at worst a table each.
        needed = len(people) if data else math.ceil(len(people) / session.table_size)
        self._count = max(needed, len(shown)) + SPARE_TABLES
        names = [(key, _name_of(person)) for key, person in self._people.items()]
        for table in range(self._count):
            self.fields[f"game-{table}"] = _choice(
                _("Game at table {number}").format(number=table + 1), _("The lesson’s game"), games
            )
            for seat in range(MAX_SEATS):
                label = _("Table {table}, player {seat}").format(table=table + 1, seat=seat + 1)
                self.fields[f"seat-{table}-{seat}"] = _choice(label, "–", names)
        self.initial = _initial(shown)

    def tables(self) -> list[tuple[forms.BoundField, list[forms.BoundField]]]:
        return [
            (self[f"game-{table}"], [self[f"seat-{table}-{seat}"] for seat in range(MAX_SEATS)])
            for table in range(self._count)
            if not self.is_bound or f"game-{table}" in self.data
        ]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            raise forms.ValidationError(
                _("The class list has changed. Check the plan and save it again.")
            )
        planned = [self._read_table(table) for table in range(self._count)]
        seats = Counter(person for table in planned for person in table.people)
        for person, count in seats.items():
            if count > 1:
                self.add_error(
                    None,
                    _("{name} has more than one seat.").format(
                        name=isolated(person.student.full_label)
                    ),
                )
        for number, table in enumerate(planned, start=1):
            if pair := plans.first_clash(table.people, self._clash):
                one, other = (isolated(person.label) for person in pair)
                problem = _("{one} and {other} are kept apart, but both are at table {number}.")
                self.add_error(None, problem.format(one=one, other=other, number=number))
        return {"tables": [table for table in planned if table.people]}

    def _read_table(self, table: int) -> PlannedTable:
        chosen = (self.cleaned_data[f"seat-{table}-{seat}"] for seat in range(MAX_SEATS))
        people = [self._people[key] for key in chosen if key]
        return PlannedTable(people, self._games.get(self.cleaned_data[f"game-{table}"]))


def _games_on_offer(session: ClassSession) -> list[tuple[str, str, OwnGame]]:
    """Every preset, and each level of a topic that the plan has, so that saving keeps it."""
    found: dict[str, tuple[str, OwnGame]] = {
        key: (f"{game.title}: {preset.title}", (game.key, preset.options))
        for key, (game, preset) in presets.every_preset().items()
    }
    for game, options in (table["game"] for table in session.plan if table["game"]):
        if "level" in options and (key := _key_of(game, options)):
            title = _("{game}, level {level}").format(
                game=presets.describe(GAMES[game], options), level=options["level"]
            )
            found[key] = title, (game, options)
    return [(key, *each) for key, each in found.items()]


def _key_of(game: str, options: JsonObject) -> str:
    """Empty for the teacher's own options."""
    preset = presets.preset_of(GAMES[game], options)
    if preset is None:
        return ""
    level = options.get("level")
    return presets.key_of(GAMES[game], preset, None if level == 1 else level)


def _choice(label: str, blank: str, choices: list[tuple[str, str]]) -> forms.Field:
    select = forms.Select({"aria-label": label})
    return forms.ChoiceField(choices=[("", blank), *choices], required=False, widget=select)


def _name_of(person: Person) -> str:
    name = person.student.full_label
    return name if person.has_joined else _("{name} (not here yet)").format(name=isolated(name))


def _initial(shown: Sequence[PlannedTable]) -> dict[str, Any]:
    initial: dict[str, Any] = {}
    for number, table in enumerate(shown):
        for seat, person in enumerate(table.people):
            initial[f"seat-{number}-{seat}"] = person.student.pk
        if table.own_game:
            initial[f"game-{number}"] = _key_of(*table.own_game)
    return initial

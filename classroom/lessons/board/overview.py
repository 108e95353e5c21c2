"""What a teacher may see of each table at a glance: public facts only."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import orjson
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from classroom.common import attendance
from classroom.common.json_rows import Packed, as_json, as_time, rows_by
from classroom.lessons import presets
from classroom.models import ClassSession, Seat
from games.engine.api import JsonObject, TeamScore
from games.engine.catalog import GAMES
from games.models import ComputerLevel, Table
from games.prepared import prepared


class Turn(NamedTuple):
    """What a move changes. The fields are columns of a table."""

    version: int
    setting_up: bool
    waiting_for: list[int]
    pieces_left: list[int | None]
    waiting_since: datetime
    paused_at: datetime | None
    due_at: datetime | None
    team_score: TeamScore | None
    clock_at_moves: list[float]

    @classmethod
    def from_row(cls, row: list[Any]) -> "Turn":
        version, setting_up, waiting_for, pieces_left, since, paused_at, due_at, *of_team = row
        score, clock_at_moves = map(as_json, of_team)
        return cls(
            version,
            bool(setting_up),
            as_json(waiting_for),
            as_json(pieces_left),
            as_time(since),
            paused_at and as_time(paused_at),
            due_at and as_time(due_at),
            TeamScore(*score) if score else None,
            clock_at_moves,
        )


class Holder(NamedTuple):
    """A seat, with the labels of its students. The fields are in the order of `_SEAT_COLUMNS`."""

    number: int
    seat_id: int
    first_move: int
    cover: str
    student_id: int | None
    label: str | None
    partner: str | None
    credited_to_id: int | None
    credited_to: str | None


_SEAT_COLUMNS = (
    *("number", "pk", "first_move", "cover", "student", "student__label"),
    *("partner__label", "credited_to", "credited_to__label"),
)


class Player(NamedTuple):
    number: int
    name: str
    # None for a computer's own seat, or an empty one.
    holder: Holder | None
    is_to_move: bool
    # HTML: their place, or their turn and pieces.
    state: str


@dataclass
class TableSummary:
    id: int
    number: int
    is_solo: bool
    round: int | None
    game: str
    options: JsonObject
    computer_level: str
    has_ended: bool
    ended_early: bool
    # Each seat's place; empty until the game ends.
    standings: list[int]
    holders: list[Holder | None]
    # A move leaves a summary equal to what it was, so that its HTML is not sent again.
    turn: Turn = field(compare=False, repr=False)

    @property
    def element_id(self) -> str:
        return f"table-{self.id}"

    @property
    def is_team(self) -> bool:
        return GAMES[self.game].team_play is not None

    @property
    def to_move(self) -> list[int]:
        """Those whom the others wait for."""
        return [] if self.is_team else self.turn.waiting_for

    @property
    def description(self) -> str:
        return presets.describe(GAMES[self.game], self.options)

    @property
    def computer(self) -> str:
        return str(ComputerLevel(self.computer_level).label)

    @property
    def names(self) -> list[str]:
        return [self._name(holder) for holder in self.holders]

    @property
    def solo_player(self) -> str:
        return next((self._name(holder) for holder in self.holders if holder), "")

    @property
    def players(self) -> list[Player]:
        seats = zip(self.names, self.holders, self.states_in(get_language()), strict=True)
        return [
            Player(number, name, holder, number in self.to_move, state)
            for number, (name, holder, state) in enumerate(seats)
        ]

    @property
    def progress(self) -> str:
        return self.progress_in(get_language())

    def progress_in(self, language: str | None) -> str:
        turn = self.turn
        if turn.team_score:
            return team_words(language, self.has_ended, *turn.team_score[:2])
        return progress_words(
            language, self.has_ended, self.ended_early, turn.setting_up, turn.version
        )

    def states_in(self, language: str | None) -> list[str]:
        return [
            player_state(
                language,
                self.game,
                self.standings[number] if self.standings and not self.is_team else None,
                bool(holder and holder.cover),
                number in self.to_move,
                self.turn.pieces_left[number],
                self.turn.setting_up,
            )
            for number, holder in enumerate(self.holders)
        ]

    def _name(self, holder: Holder | None) -> str:
        """During play a seat goes by its login, and afterward by whose work it was."""
        if holder is None:
            return attendance.unheld_label(GAMES[self.game])
        if self.has_ended and holder.credited_to and holder.credited_to_id != holder.student_id:
            return holder.credited_to
        return attendance.joint_label(holder.label, holder.partner)


def summaries(table_ids: Collection[int]) -> dict[int, TableSummary]:
    """Two queries, however many tables and classes there are."""
    holders = {
        (row[0], row[1]): Holder(*row[1:])
        for _, text in _held_seats(table_ids)
        for row in orjson.loads(text)
    }
    rows = (row for _, text in _tables(table_ids) for row in orjson.loads(text))
    return {row[0]: _summary(row, holders) for row in rows}


@prepared
def _held_seats(table_ids: Collection[int]) -> Packed:
    held = Seat.objects.filter(table__in=table_ids, last_move=None)
    return rows_by(held, "table__in_session__class_session", "table", *_SEAT_COLUMNS)


@prepared
def _tables(table_ids: Collection[int]) -> Packed:
    return rows_by(
        Table.objects.filter(pk__in=table_ids),
        "in_session__class_session",
        *("pk", "in_session__number", "in_session__is_solo", "in_session__round"),
        *("game", "options", "computer_level"),
        *("ended_at", "ended_early", "standings", "seat_count", *Turn._fields),
    )


def summaries_in(session: ClassSession, **conditions: object) -> list[TableSummary]:
    ids = session.tables.filter(**conditions).values_list("table", flat=True)
    return sorted(summaries(list(ids)).values(), key=board_order)


def board_order(table: TableSummary) -> tuple[bool, int]:
    return table.has_ended, table.number


def _summary(row: list[Any], holders: dict[tuple[int, int], Holder]) -> TableSummary:
    pk, number, is_solo, its_round, game, options, level, *rest = row
    ended_at, ended_early, standings, seats, *turn = rest
    return TableSummary(
        id=pk,
        number=number,
        is_solo=bool(is_solo),
        round=its_round,
        game=game,
        options=as_json(options),
        computer_level=level,
        has_ended=ended_at is not None,
        ended_early=bool(ended_early),
        standings=as_json(standings),
        holders=[holders.get((pk, seat)) for seat in range(seats)],
        turn=Turn.from_row(turn),
    )


# Each move needs these, and a whole school's moves lead to a few hundred different texts.
# `language` is the active one, and is there for the cache.


@lru_cache(maxsize=4096)
def progress_words(
    language: str | None, has_ended: bool, early: bool, setting_up: bool, moves: int
) -> str:
    context = {"has_ended": has_ended, "early": early, "setting_up": setting_up, "moves": moves}
    return _on_one_line("classroom/lessons/_table_state.html", context)


@lru_cache(maxsize=4096)
def team_words(language: str | None, has_ended: bool, codes: int, points: int) -> str:
    context = {"has_ended": has_ended, "codes": codes, "points": points}
    return _on_one_line("classroom/lessons/_team_state.html", context)


@lru_cache(maxsize=4096)
def player_state(
    language: str | None,
    game: str,
    place: int | None,
    is_covered: bool,
    is_to_move: bool,
    pieces_left: int | None,
    setting_up: bool,
) -> str:
    context = {
        "place": place,
        "is_covered": is_covered,
        "is_to_move": is_to_move,
        "is_out": pieces_left is None,
        "pieces": "" if setting_up else GAMES[game].pieces(pieces_left or 0),
    }
    return _on_one_line("classroom/lessons/_player_state.html", context)


def _on_one_line(template: str, context: dict[str, Any]) -> str:
    return mark_safe(" ".join(render_to_string(template, context).split()))

"""Dividing players into tables. Pure: a player is any key, and ties keep the order given."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeVar

from games.engine.api import MAX_SEATS, MIN_SEATS

Player = TypeVar("Player")
Clash = Callable[[Player, Player], bool]


def table_sizes(players: int, largest: int = MAX_SEATS) -> list[int]:
    """As few tables as will do, evenly filled. One grows past `largest` to leave nobody alone."""
    tables = min(math.ceil(players / largest), max(players // MIN_SEATS, 1))
    return [len(range(table, players, tables)) for table in range(tables)]


def in_runs(players: Sequence[Player], largest: int) -> list[list[Player]]:
    """Neighbors in the list sit together."""
    rest = iter(players)
    return [[next(rest) for _ in range(size)] for size in table_sizes(len(players), largest)]


def dealt_around(players: Sequence[Player], largest: int) -> list[list[Player]]:
    """Neighbors in the list sit apart. Dealing back and forth keeps the tables even."""
    tables: list[list[Player]] = [[] for _ in table_sizes(len(players), largest)]
    for index, player in enumerate(players):
        lap, step = divmod(index, len(tables))
        tables[-1 - step if lap % 2 else step].append(player)
    return tables


def kept_apart(tables: Sequence[Sequence[Player]], clash: Clash[Player]) -> list[list[Player]]:
    """The same players with no clash at any table. Only where no swap helps is a table added."""
    mended = [list(table) for table in tables]
    for table in mended:
        while pair := first_clash(table, clash):
            if not any(_swap_away(player, table, mended, clash) for player in pair):
                table.remove(pair[1])
                squeeze_in(pair[1], mended, clash)
    for table in mended:
        if len(table) < MIN_SEATS:
            _find_company(table, mended, clash)
    return mended


def first_clash(table: Sequence[Player], clash: Clash[Player]) -> tuple[Player, Player] | None:
    return next((pair for pair in combinations(table, 2) if clash(*pair)), None)


def squeeze_in(player: Player, tables: list[list[Player]], clash: Clash[Player]) -> None:
    """Seat a player at the smallest table that can take them, or else at a new one."""
    for table in sorted(tables, key=len):
        if len(table) < MAX_SEATS and _fits(player, table, clash):
            table.append(player)
            return
    tables.append([player])


def _fits(player: Player, table: Sequence[Player], clash: Clash[Player]) -> bool:
    return not any(clash(player, other) for other in table)


def _without(table: Sequence[Player], player: Player) -> list[Player]:
    return [other for other in table if other != player]


def _swap_away(
    player: Player, home: list[Player], tables: list[list[Player]], clash: Clash[Player]
) -> bool:
    # The nearest tables first, since they are the closest in level.
    here = tables.index(home)
    for _, table in sorted(enumerate(tables), key=lambda entry: abs(entry[0] - here))[1:]:
        for other in table:
            fits_there = _fits(player, _without(table, other), clash)
            if fits_there and _fits(other, _without(home, player), clash):
                home[home.index(player)], table[table.index(other)] = other, player
                return True
    return False


def _find_company(lonely: list[Player], tables: list[list[Player]], clash: Clash[Player]) -> None:
    for table in sorted(tables, key=len, reverse=True):
        for player in table:
            if len(table) > MIN_SEATS and _fits(player, lonely, clash):
                table.remove(player)
                lonely.append(player)
                return

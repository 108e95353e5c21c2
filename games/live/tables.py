"""Open tables, kept in memory while somebody uses them. The database stays the truth."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from channels.db import database_sync_to_async
from django.db import IntegrityError

from games import sql, store
from games.engine.api import Refusal
from games.engine.phrases import phrase
from games.engine.position import Position
from games.live.reader import TableReader
from games.live.writer import MoveWriter
from games.models import MadeBy, Move, Table
from games.store import NewMove, Outdated, Request

_SKIPPERS = (MadeBy.TIMEOUT, MadeBy.TEACHER)


class OpenTable:
    def __init__(
        self, table: Table, moves: list[Move], reader: TableReader, writer: MoveWriter
    ) -> None:
        self.stored = table
        self.position = store.history_of(table, moves).latest()
        # Called after every change. They must not block.
        self.watchers: set[Callable[[], None]] = set()
        self._reader, self._writer = reader, writer
        self._answered = {(move.seat, move.request_id): move.number for move in moves}
        self._last_made_by = {move.seat: move.made_by for move in moves}
        self._last_number = {move.seat: move.number for move in moves}
        self._lock = asyncio.Lock()

    def was_skipped(self, seat: int) -> bool:
        return self._last_made_by.get(seat) in _SKIPPERS

    async def submit(self, request: Request, seen_version: int, revision: int) -> int:
        """Make a move and give its number once it is stored. A resend gets the same number.

        `revision` is the table's when the caller made sure that the seat is the sender's.
        """
        async with self._lock:
            if self.is_behind(seen_version, revision):
                await self._read_again()
            while (request.seat, request.id) not in self._answered:
                if revision != self.stored.revision:
                    raise Outdated
                await self._try_to_move(request, seen_version)
            return self._answered[request.seat, request.id]

    def is_behind(self, version: int, revision: int = 0) -> bool:
        return version > self.position.version or revision > self.stored.revision

    async def catch_up(self, version: int, revision: int = 0) -> None:
        """Learn of the changes up to these that were made elsewhere."""
        async with self._lock:
            if self.is_behind(version, revision):
                with suppress(Outdated):
                    await self._read_again()

    async def _try_to_move(self, request: Request, seen_version: int) -> None:
        if self.stored.paused_at is not None and not self.position.has_ended:
            raise Refusal("paused", phrase("The game is paused."))
        if request.made_by == MadeBy.STUDENT and request.seat in self.stored.computer_seats:
            raise Refusal(
                "covered", phrase("The computer is playing your seat. Take it back first.")
            )
        if self._is_stale(request.seat, seen_version):
            raise Refusal("stale", phrase("The table has changed. Look again before you move."))
        change = store.prepare(self.stored, self.position, request)
        try:
            await self._writer.write(change)
        except Outdated:
            await self._read_again()
        except IntegrityError:
            await self._read_again()
            if self.position.version < change.move.number:
                raise
        else:
            store.set_fields(self.stored, change.table_fields)
            self._advance(change.position, [change.move])
            store.announce(change.move)

    def _is_stale(self, seat: int | None, seen_version: int) -> bool:
        """In a team and during set-up all move at once, and cannot know the latest version."""
        if self.stored.is_team:
            return not self._last_number.get(seat, 0) <= seen_version <= self.position.version
        return seen_version != self.position.version and not self.position.status.setting_up

    async def _read_again(self) -> None:
        position = self.position
        try:
            self.stored, moves = await self._reader.read(self.stored.pk, position.version)
        except Table.DoesNotExist as erased:
            raise Outdated from erased
        for move in moves:
            position = move.entry.follow(position)
        self._advance(position, moves)

    def _advance(self, position: Position, moves: Sequence[Move | NewMove]) -> None:
        self.position = position
        for move in moves:
            self._answered[move.seat, move.request_id] = move.number
            self._last_made_by[move.seat] = move.made_by
            self._last_number[move.seat] = move.number
        for watcher in list(self.watchers):
            watcher()


class OpenTables:
    """This process's open tables. Whoever opens one must release it."""

    def __init__(self) -> None:
        self.by_id: dict[int, OpenTable] = {}
        self._users: Counter[int] = Counter()
        self._reader, self._writer = TableReader(), MoveWriter()

    async def open(self, table_id: int) -> OpenTable:
        if table_id not in self.by_id:
            stored, moves = await self._reader.read(table_id, 0)
            # Its players come together, and the first of them opens it.
            if table_id not in self.by_id:
                self.by_id[table_id] = OpenTable(stored, moves, self._reader, self._writer)
        self._users[table_id] += 1
        return self.by_id[table_id]

    def release(self, table: OpenTable) -> None:
        table_id = table.stored.pk
        self._users[table_id] -= 1
        if not self._users[table_id]:
            del self._users[table_id], self.by_id[table_id]

    async def catch_up(self) -> None:
        """Find the changes of which no news came."""
        playing = [key for key, table in self.by_id.items() if not table.position.has_ended]
        if not playing:
            return
        catching_up = [
            table.catch_up(version, revision)
            for table_id, version, revision in await database_sync_to_async(_versions)(playing)
            if (table := self.by_id.get(table_id)) and table.is_behind(version, revision)
        ]
        await asyncio.gather(*catching_up)

    async def close(self) -> None:
        await self._writer.close()
        await self._reader.close()


def _versions(table_ids: list[int]) -> list[tuple[int, int, int]]:
    tables = Table.objects.filter(pk__in=sql.among(table_ids))
    return list(tables.values_list("pk", "version", "revision"))

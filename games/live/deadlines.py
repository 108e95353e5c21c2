"""Computer players' turns and turn timers. Both are in the database, so they outlive a restart."""

import asyncio
import logging
import time
from contextlib import suppress
from datetime import datetime

from channels.db import database_sync_to_async
from django.db.models import QuerySet
from django.utils import timezone

from games import controls
from games.engine.api import Refusal
from games.live import outage
from games.live.tables import OpenTable, OpenTables
from games.models import MadeBy, Table
from games.prepared import prepared
from games.store import SECURE_RANDOM, Outdated, Request

logger = logging.getLogger(__name__)

# After a longer gap between two looks, the server was down or asleep, or its database was.
OUTAGE_SECONDS = 5


class Deadlines:
    def __init__(self, tables: OpenTables) -> None:
        self._tables = tables
        self._looked_at = 0.0

    async def act(self) -> None:
        # Not the monotonic clock, which stands still while a laptop sleeps.
        if outage.is_on() or time.time() - self._looked_at > OUTAGE_SECONDS:
            # Nobody loses a turn for time in which they could not move.
            await database_sync_to_async(controls.restart_clocks)()
            outage.end()
        self._looked_at = time.time()
        due = await database_sync_to_async(_due_tables)(timezone.now())
        await asyncio.gather(*(self._act_at(table) for table in due))

    async def _act_at(self, due: Table) -> None:
        computers = [seat for seat in due.waiting_for if seat in due.computer_seats]
        try:
            if not computers:
                await database_sync_to_async(controls.time_out)(due.pk)
                return
            table = await self._tables.open(due.pk)
            try:
                await _move_for_computer(table, computers[0], due)
            finally:
                self._tables.release(table)
        except outage.ERRORS as error:
            outage.note(error)
            logger.warning("A move that is due could not be stored: %s", error)
        except Table.DoesNotExist:
            logger.info("Table %s was erased as its move came due.", due.pk)
        except Exception:
            logger.exception("The move that is due at table %s could not be made.", due.pk)


@prepared
def _due_tables(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(due_at__lte=now, paused_at=None)


async def _move_for_computer(table: OpenTable, seat: int, due: Table) -> None:
    await table.catch_up(due.version, due.revision)
    position = table.position
    if position.version != due.version:
        return
    move = await asyncio.to_thread(
        position.game.computer_move, position.view(seat), SECURE_RANDOM, due.computer_level
    )
    request = Request(f"computer:{due.version}", seat, move, MadeBy.COMPUTER)
    try:
        with suppress(Outdated):
            await table.submit(request, due.version, due.revision)
    except Refusal:
        # Losing a race with another process is no fault.
        if table.position.version == due.version:
            raise

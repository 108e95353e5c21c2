"""Computer players' turns. They are deadlines in the database, so they outlive a restart."""

import asyncio
import logging

from channels.db import database_sync_to_async
from django.utils import timezone

from games.engine.api import Refusal
from games.live.tables import OpenTable, OpenTables
from games.models import MadeBy, Table
from games.store import SECURE_RANDOM, Request

logger = logging.getLogger(__name__)


async def play_due_turns(tables: OpenTables) -> None:
    due = await database_sync_to_async(_due_tables)()
    await asyncio.gather(*(_play_at(tables, table_id, version) for table_id, version in due))


def _due_tables() -> list[tuple[int, int]]:
    return list(Table.objects.filter(due_at__lte=timezone.now()).values_list("pk", "version"))


async def _play_at(tables: OpenTables, table_id: int, version: int) -> None:
    try:
        table = await tables.open(table_id)
        try:
            await _take_turn(table, version)
        finally:
            tables.release(table)
    except Exception:
        logger.exception("The computer could not move at table %s.", table_id)


async def _take_turn(table: OpenTable, version: int) -> None:
    await table.catch_up(version)
    position = table.position
    if position.version != version:
        return
    seat = next(seat for seat in position.status.waiting_for if seat in table.stored.computer_seats)
    move = await asyncio.to_thread(position.game.computer_move, position.view(seat), SECURE_RANDOM)
    try:
        await table.submit(Request(f"computer:{version}", seat, move, MadeBy.COMPUTER), version)
    except Refusal:
        # Losing a race with another process is no fault.
        if table.position.version == version:
            raise

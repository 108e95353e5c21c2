"""The one thread that reads tables for live play. Those that wait together share two queries."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from channels.db import database_sync_to_async

from games import sql
from games.live.batching import Batcher
from games.models import Move, Table

MOST_AT_ONCE = 200

# A table's id, and the number of the last move that is known.
Wanted = tuple[int, int]
Found = tuple[Table, list[Move]]


class TableReader:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="table-reader")
        read = database_sync_to_async(read_tables, thread_sensitive=False, executor=self._thread)
        self._batcher = Batcher[Wanted, Found](read, MOST_AT_ONCE)

    async def read(self, table_id: int, after: int) -> Found:
        """The table and its later moves, as of one moment. It may raise `Table.DoesNotExist`."""
        return await self._batcher.ask((table_id, after))

    async def close(self) -> None:
        await self._batcher.finish()
        self._thread.shutdown()


def read_tables(wanted: list[Wanted]) -> list[Found | Exception]:
    tables = sql.tables_by_id(table_id for table_id, _ in wanted)
    moves: dict[int, dict[int, Move]] = defaultdict(dict)
    for move in sql.moves_after(set(wanted)):
        moves[move.table_id][move.number] = move
    found: list[Found | Exception] = []
    for table_id, after in wanted:
        table, own = tables.get(table_id), moves[table_id]
        # A move that came between the two queries is left out, and so is a table erased then.
        numbers = range(after + 1, table.version + 1) if table else ()
        if table is None or any(number not in own for number in numbers):
            found.append(Table.DoesNotExist())
        else:
            found.append((table, [own[number] for number in numbers]))
    return found

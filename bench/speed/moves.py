"""The server's CPU for a move, beside bare ASGI and boardgame.io."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import orjson
import psutil

from bench.speed import classes
from bench.speed.backlog import Database
from bench.speed.browser import Browser
from bench.speed.meters import cpu_seconds, fixed_loop_ms
from bench.speed.rivals import SEATS, BoardgameTable, FloorTable, rival_server
from bench.speed.sockets import until
from bench.speed.tables import Seat, Table, connect_all
from clients.server import Server
from games.engine.catalog import TURN_BASED

TABLES = 50
# These play one after another, so that no move shares its commit.
TABLES_ALONE = 6
ROUNDS = 3
MOST_SECONDS = 900
RIVALS = {"floor": FloorTable, "boardgame.io": BoardgameTable}
# The moves of each game that are measured. Nearly every table is still playing at the last.
STRETCHES = {
    "mystic": {"early": (0, 40), "late": (120, 160)},
    "davinci": {"early": (0, 16), "late": (16, 32)},
}
ALONE_MOVES = 40
RIVAL_MOVES = 100

Samples = dict[str, list[float]]


class Cost(NamedTuple):
    moves: int
    web_ms: float
    worker_ms: float

    def add_to(self, samples: Samples, name: str) -> None:
        samples[f"web {name}"].append(self.web_ms / self.moves)
        samples[f"worker {name}"].append(self.worker_ms / self.moves)


class Room(NamedTuple):
    game: str
    session_url: str
    seats: list[Seat]
    tables: dict[int, Table]


def run() -> dict[str, Any]:
    loop_ms = fixed_loop_ms()
    with TemporaryDirectory() as home, Server(Path(home)) as server:
        samples = asyncio.run(asyncio.wait_for(_measure(server), MOST_SECONDS))

    def figure(*names: str) -> float:
        """The median of the rounds, each round's being the mean of the named samples."""
        rounds = zip(*(samples[name] for name in names), strict=True)
        return round(float(median(map(mean, rounds))), 3)

    def of_games(process: str, *stretches: str) -> float:
        return figure(*(f"{process} {game} {each}" for game in TURN_BASED for each in stretches))

    cpu_ms = {"sumsleuth": of_games("web", "early", "late")} | {
        name: figure(name) for name in RIVALS
    }
    return {
        "cpu_ms": cpu_ms,
        "times_floor": round(cpu_ms["sumsleuth"] / cpu_ms["floor"], 2),
        "times_boardgame_io": round(cpu_ms["sumsleuth"] / cpu_ms["boardgame.io"], 2),
        "worker_cpu_ms": of_games("worker", "early", "late"),
        "one_table_cpu_ms": of_games("web", "alone"),
        "one_table_worker_cpu_ms": of_games("worker", "alone"),
        "cpu_ms_by_stretch": {
            name: figure(name) for name in samples if name.startswith(("web", "worker"))
        },
        "view_bytes": round(figure("view")),
        "fixed_loop_ms": loop_ms,
        "fixed_loop_after_ms": fixed_loop_ms(),
    }


async def _measure(server: Server) -> Samples:
    teacher = classes.first_teacher(server)
    full = [await _open_room(server, teacher, game, TABLES) for game in TURN_BASED]
    small = [await _open_room(server, teacher, game, TABLES_ALONE) for game in TURN_BASED]
    samples: Samples = defaultdict(list)
    view = await _play_round(server, teacher, full, samples)
    samples["view"] = [len(view)]
    view_file = server.home / "view.json"
    view_file.write_bytes(view)
    with ExitStack() as running:
        rivals = {
            name: running.enter_context(rival_server(kind, view_file))
            for name, kind in RIVALS.items()
        }
        # Node compiles its hot code only once it has run for a while.
        for name, (process_id, port) in rivals.items():
            await _rival_cost(RIVALS[name], process_id, port, "warm-up")
        for number in range(ROUNDS):
            if number:
                await _play_round(server, teacher, full, samples)
            for name, (process_id, port) in rivals.items():
                samples[name].append(await _rival_cost(RIVALS[name], process_id, port, str(number)))
            await _play_alone(server, teacher, small, samples)
    return samples


async def _open_room(server: Server, teacher: Browser, game: str, tables: int) -> Room:
    opened = await classes.open_class(teacher, Database(server), SEATS * tables, game)
    room = Room(game, opened.session_url, [], {})
    for card in opened.cards.values():
        browser = Browser(server.url)
        await browser.get("/")
        await browser.post("/", code=card)
        room.seats.append(Seat(browser, room.tables))
    await connect_all(room.seats)
    return room


@asynccontextmanager
async def _new_games(teacher: Browser, room: Room) -> AsyncIterator[list[Table]]:
    def is_everyone_seated() -> bool:
        return all(seat.table and not seat.table.has_ended for seat in room.seats)

    await teacher.post(f"{room.session_url}seat/")
    await until(is_everyone_seated, "new games")
    tables = [table for table in room.tables.values() if not table.has_ended]
    yield tables
    for table in tables:
        await teacher.post(f"/teach/tables/{table.id}/end/")
    await until(lambda: all(seat.latest["standings"] for seat in room.seats), "the games to end")


async def _play_round(
    server: Server, teacher: Browser, rooms: list[Room], samples: Samples
) -> bytes:
    """One game at each table. Gives the view that is nearest to their mean size."""
    sizes, views = [], []
    for room in rooms:
        async with _new_games(teacher, room) as tables:
            for stretch, (first, last) in STRETCHES[room.game].items():
                await _play(server, [tables], first)
                cost = await _play(server, [tables], last)
                cost.add_to(samples, f"{room.game} {stretch}")
                sizes.append(sum(table.bytes_shown for table in tables) / (SEATS * cost.moves))
                views += [orjson.dumps(seat.latest) for seat in room.seats]
    return min(views, key=lambda view: abs(len(view) - mean(sizes)))


async def _play_alone(
    server: Server, teacher: Browser, rooms: list[Room], samples: Samples
) -> None:
    for room in rooms:
        async with _new_games(teacher, room) as tables:
            await Database(server).wait_for_analysis()
            cost = await _play(server, [[table] for table in tables], ALONE_MOVES)
            cost.add_to(samples, f"{room.game} alone")


async def _play(server: Server, groups: list[list[Table]], last: int) -> Cost:
    """A group at a time, with no pauses, and until analysis has caught up."""

    async def play(table: Table) -> None:
        table.bytes_shown = 0
        while table.version < last and not table.has_ended:
            if await table.move() is None:
                raise RuntimeError("A move was refused.")

    def moves_made() -> int:
        return sum(table.version for group in groups for table in group)

    web = psutil.Process(server.process.pid)
    (worker,) = web.children()
    moves, web_ms, worker_ms = moves_made(), _cpu_ms(web), _cpu_ms(worker)
    for group in groups:
        await asyncio.gather(*map(play, group))
    web_ms = _cpu_ms(web) - web_ms
    await Database(server).wait_for_analysis()
    return Cost(moves_made() - moves, web_ms, _cpu_ms(worker) - worker_ms)


async def _rival_cost(kind: type[FloorTable], process_id: int, port: int, name: str) -> float:
    async def play(table: FloorTable) -> None:
        for _ in range(RIVAL_MOVES):
            await table.move()

    tables = [kind(port, f"{name}-{number}") for number in range(TABLES)]
    await asyncio.gather(*(table.connect() for table in tables))
    process = psutil.Process(process_id)
    before = _cpu_ms(process)
    await asyncio.gather(*map(play, tables))
    used = _cpu_ms(process) - before
    for table in tables:
        table.close()
    return used / (TABLES * RIVAL_MOVES)


def _cpu_ms(process: psutil.Process) -> float:
    return 1000 * cpu_seconds(process)

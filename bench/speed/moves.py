"""The server's CPU for a move, beside bare ASGI and boardgame.io."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import orjson
import psutil

from bench.speed import classes
from bench.speed.backlog import Database
from bench.speed.rivals import BoardgameTable, FloorTable, rival_server
from bench.speed.sockets import until
from bench.speed.tables import Table, connect_all, new_tables
from clients.server import Server
from clients.teacher import Teacher
from games.engine.catalog import GAMES

TABLES = 50
ROUNDS = 3
MOST_SECONDS = 900
RIVALS = {"floor": FloorTable, "boardgame.io": BoardgameTable}
# The moves of each game that are measured. Nearly every table is still playing at the last.
EARLY = {"mystic": (0, 40), "davinci": (0, 16)}
LATE = {"mystic": (120, 160), "davinci": (16, 32)}
RIVAL_MOVES = 100

Samples = dict[str, list[float]]


class Cost(NamedTuple):
    moves: int
    web_ms: float
    worker_ms: float


def run() -> dict[str, Any]:
    with TemporaryDirectory() as home, Server(Path(home)) as server:
        samples = asyncio.run(asyncio.wait_for(_measure(server), MOST_SECONDS))

    def figure(*names: str) -> float:
        """The median of the rounds, each round's being the mean of the named samples."""
        rounds = zip(*(samples[name] for name in names), strict=True)
        return round(float(median(map(mean, rounds))), 3)

    def of_games(process: str, *stretches: str) -> float:
        return figure(*(f"{process} {game} {each}" for game in GAMES for each in stretches))

    cpu_ms = {"sumsleuth": of_games("web", "early", "late")} | {
        name: figure(name) for name in RIVALS
    }
    return {
        "cpu_ms": cpu_ms,
        "times_floor": round(cpu_ms["sumsleuth"] / cpu_ms["floor"], 2),
        "worker_cpu_ms": of_games("worker", "early", "late"),
        "cpu_ms_by_stretch": {
            name: figure(name) for name in samples if name.startswith(("web", "worker"))
        },
        "view_bytes": round(figure("view")),
    }


async def _measure(server: Server) -> Samples:
    teacher = Teacher(server.url)
    teacher.make_account(server.first_account_link)
    lessons = {game: classes.open_lesson(teacher, 4 * TABLES, game, [server.url]) for game in GAMES}
    for lesson in lessons.values():
        await connect_all(lesson.seats)
    samples: Samples = defaultdict(list)
    view = await _play_round(server, teacher, lessons, samples)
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
                await _play_round(server, teacher, lessons, samples)
            for name, (process_id, port) in rivals.items():
                samples[name].append(await _rival_cost(RIVALS[name], process_id, port, str(number)))
    return samples


async def _play_round(
    server: Server, teacher: Teacher, lessons: dict[str, classes.Lesson], samples: Samples
) -> bytes:
    """One game at each table. Gives the view that is nearest to their mean size."""
    sizes, views = [], []
    for game, lesson in lessons.items():
        await asyncio.to_thread(classes.seat_students, teacher, lesson)
        tables = await new_tables(lesson.seats)
        for stretch, (first, last) in {"early": EARLY[game], "late": LATE[game]}.items():
            await _play(server, tables, first)
            cost = await _play(server, tables, last)
            samples[f"web {game} {stretch}"].append(cost.web_ms / cost.moves)
            samples[f"worker {game} {stretch}"].append(cost.worker_ms / cost.moves)
            sizes.append(sum(table.bytes_shown for table in tables) / (4 * cost.moves))
            views += [orjson.dumps(seat.latest) for seat in lesson.seats]
        await asyncio.to_thread(classes.end_games, teacher, [table.id for table in tables])
        await until(partial(_have_ended, tables), "the games to end")
    return min(views, key=lambda view: abs(len(view) - mean(sizes)))


def _have_ended(tables: Sequence[Table]) -> bool:
    return all(seat.latest["standings"] for table in tables for seat in table.seats)


async def _play(server: Server, tables: Sequence[Table], last: int) -> Cost:
    """With no pauses, and until analysis has caught up."""

    async def play(table: Table) -> None:
        table.bytes_shown = 0
        while table.version < last and not table.has_ended:
            await table.move()

    web = psutil.Process(server.process.pid)
    (worker,) = web.children()
    moves, web_ms, worker_ms = sum(table.version for table in tables), _cpu_ms(web), _cpu_ms(worker)
    await asyncio.gather(*map(play, tables))
    web_ms = _cpu_ms(web) - web_ms
    await Database(server).wait_for_analysis()
    moves = sum(table.version for table in tables) - moves
    return Cost(moves, web_ms, _cpu_ms(worker) - worker_ms)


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
    times = process.cpu_times()
    return 1000 * (times.user + times.system)

"""A whole school at play, with its teachers watching."""

import asyncio
import gc
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import uvloop

from bench.speed import classes
from bench.speed.backlog import Database
from bench.speed.onlookers import Onlookers, beat_hearts
from bench.speed.tables import Table, connect_all, disconnect_all, new_tables
from clients.server import Server
from clients.services import PostgreSQL, Redis
from clients.teacher import Teacher
from games.engine.catalog import GAMES

MOST_STUDENTS = 8000
CLASS_SIZE = 32
# These play the expert computer, each alone.
SOLO_STUDENTS = 8
MOVE_SECONDS = 2
BOARDS_OPENED_A_SECOND = 10
SETTLE_SECONDS = 6
PLAY_SECONDS = 40
MOST_SECONDS = 1800


def run(students: int, *, on_postgresql: bool) -> dict[str, Any]:
    _allow_many_files()
    with ExitStack() as running:
        home = Path(running.enter_context(TemporaryDirectory()))
        settings = {"SUMSLEUTH_COMPUTER_PAUSE": "1.5"}
        if on_postgresql:
            settings["DATABASE_URL"] = running.enter_context(PostgreSQL()).url
            settings["REDIS_URL"] = running.enter_context(Redis()).url
        servers = [running.enter_context(Server(home, settings))]
        if on_postgresql:
            servers.append(running.enter_context(Server(home, settings, flags=["--no-worker"])))
        school = School(servers, Database(servers[0], settings.get("DATABASE_URL", "")))
        school.enroll(students)
        figures = uvloop.run(asyncio.wait_for(school.measure(), MOST_SECONDS))
    return {"database": "PostgreSQL" if on_postgresql else "SQLite", **figures}


class School:
    def __init__(self, servers: list[Server], database: Database) -> None:
        self._processes = [psutil.Process(server.process.pid) for server in servers]
        self._sites = [server.url for server in servers]
        self._database = database
        self._teacher = Teacher(servers[0].url)
        self._teacher.make_account(servers[0].first_account_link)
        self._latencies: list[float] = []
        self._is_playing = True

    def enroll(self, students: int) -> None:
        whole, rest = divmod(students - SOLO_STUDENTS, CLASS_SIZE)
        sizes = [CLASS_SIZE] * whole + [rest] * bool(rest)
        self._lessons = [
            classes.open_lesson(self._teacher, size, game, self._sites)
            for size, game in zip(sizes, cycle(GAMES))
        ]
        self._alone = classes.open_lesson(self._teacher, SOLO_STUDENTS, "davinci", self._sites)

    async def measure(self) -> dict[str, Any]:
        seats = [seat for lesson in (*self._lessons, self._alone) for seat in lesson.seats]
        empty_kb, started = self._memory_kb(), time.monotonic()

        def kb_per_socket() -> float:
            return round((self._memory_kb() - empty_kb) / len(seats), 1)

        await connect_all(seats)
        figures: dict[str, Any] = {"connect_seconds": round(time.monotonic() - started, 1)}
        for lesson in self._lessons:
            await asyncio.to_thread(classes.seat_students, self._teacher, lesson)
        await asyncio.to_thread(classes.start_solo_games, self._alone, "davinci")
        tables = await new_tables(seats)

        # A pause for the clients' own garbage would count as the server's.
        gc.disable()
        figures |= await self._play(tables)
        gc.enable()
        figures["sockets"] = sum(seat.socket.is_open for seat in seats)
        figures["kb_per_socket"] = kb_per_socket()
        stopped = time.monotonic()
        await self._database.wait_for_analysis()
        figures["analysis_caught_up_seconds"] = round(time.monotonic() - stopped, 1)
        stored = self._database.query("SELECT table_id, number, request_id FROM games_move")
        acknowledged = {(table.id, *move) for table in tables for move in table.acknowledged}
        figures["acknowledged_moves"] = len(acknowledged)
        figures["lost_moves"] = len(acknowledged - set(stored))

        await disconnect_all(seats)
        await asyncio.sleep(SETTLE_SECONDS)
        figures["kb_per_socket_once_gone"] = kb_per_socket()
        await connect_all(seats)
        figures["kb_per_socket_once_back"] = kb_per_socket()
        return figures

    async def _play(self, tables: list[Table]) -> dict[str, Any]:
        onlookers = Onlookers(self._teacher.http.cookies)
        async with asyncio.TaskGroup() as group:
            beside = [group.create_task(each) for each in self._beside_play(onlookers, tables)]
            for index, table in enumerate(tables):
                group.create_task(self._keep_moving(table, MOVE_SECONDS * index / len(tables)))
            await asyncio.sleep(len(self._lessons) / BOARDS_OPENED_A_SECOND + SETTLE_SECONDS)
            warm_up = quantiles(self._latencies, n=100)
            self._latencies.clear()
            started, cpu_before, behind = time.monotonic(), self._cpu_seconds(), []
            while time.monotonic() - started < PLAY_SECONDS:
                behind.append(await asyncio.to_thread(self._database.seconds_behind))
                await asyncio.sleep(0.5)
            moves, seconds = len(self._latencies), time.monotonic() - started
            cpu_seconds = self._cpu_seconds() - cpu_before
            self._is_playing = False
            for task in beside:
                task.cancel()
        percentiles = quantiles(self._latencies, n=100)
        return {
            "moves_per_second": round(moves / seconds),
            "p50_ms": round(1000 * percentiles[49], 1),
            "p99_ms": round(1000 * percentiles[98], 1),
            "slowest_ms": round(1000 * max(self._latencies), 1),
            "warm_up_p99_ms": round(1000 * warm_up[98], 1),
            "web_cores": round(cpu_seconds / seconds, 2),
            "cpu_ms_per_move": round(1000 * cpu_seconds / moves, 2),
            "boards": len(self._lessons),
            "board_refresh_seconds": round(
                median(onlookers.board_intervals[-len(self._lessons) :]), 1
            ),
            "reports_opened": onlookers.reports,
            "hints_given": onlookers.hints,
            "analysis_behind_seconds": round(max(behind), 1),
        }

    def _beside_play(self, onlookers: Onlookers, tables: list[Table]) -> list[Any]:
        # Teachers do not all open their boards in the same second.
        boards = [
            onlookers.watch_board(site, lesson, first_wait=index / BOARDS_OPENED_A_SECOND)
            for index, (lesson, site) in enumerate(zip(self._lessons, cycle(self._sites)))
        ]
        reports = onlookers.open_reports(self._sites[0], self._lessons)
        return [beat_hearts(tables), *boards, reports, onlookers.ask_for_hints(tables)]

    async def _keep_moving(self, table: Table, first_wait: float) -> None:
        due = time.monotonic() + first_wait
        while self._is_playing:
            await asyncio.sleep(due - time.monotonic())
            if table.mover and self._is_playing:
                self._latencies.append(await table.move())
            due += MOVE_SECONDS

    def _memory_kb(self) -> float:
        return sum(each.memory_info().rss for each in self._processes) / 1024

    def _cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self._processes)


def _allow_many_files() -> None:
    process = psutil.Process()
    _, most = process.rlimit(psutil.RLIMIT_NOFILE)
    process.rlimit(psutil.RLIMIT_NOFILE, (most, most))

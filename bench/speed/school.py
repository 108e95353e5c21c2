"""A whole school's lesson, from signing in to the bell."""

import asyncio
import gc
import sys
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil
import uvloop

from bench.speed import classes
from bench.speed.backlog import Database
from bench.speed.browser import Browser
from bench.speed.happenings import Happenings
from bench.speed.lessons import Lesson
from bench.speed.meters import (
    children_cpu_seconds,
    cpu_seconds,
    fixed_loop_ms,
    percentile,
    percentile_ms,
)
from bench.speed.sockets import until
from bench.speed.tables import connect_all
from bench.speed.tally import Tally
from clients.server import Server
from clients.services import PostgreSQL, Redis, Service
from games.engine.catalog import GAMES

MOST_STUDENTS = 8000
CLASS_SIZE = 32
# These play the expert computer, each alone.
SOLO_STUDENTS = 8
SETTINGS = {"allows_hints": True, "turn_seconds": 15}
CLASSES_BEGIN_SECONDS = 45
SETTLE_SECONDS = 6
PLAY_SECONDS = 40
BELLS_APART_SECONDS = 15
# The timetable waits no longer for the last class to be seated, or to hear its bell.
MOST_SEATING_SECONDS = 240
MOST_BELL_SECONDS = 180
LONGEST_LOG = 4000
# From this size on, a run fails unless each of these has happened.
FULL_SCHOOL = 500
MUST_HAPPEN = (
    *("sign_ins", "timeouts", "computer_moves", "side_guesses", "hints", "puzzles"),
    *("finished_games", "rematches", "drops", "pauses", "resumes", "helped", "skips"),
    *("reports", "bells"),
)
_COUNTED_IN_DATABASE = {
    "student_moves": "games_move WHERE made_by = 'student'",
    "timeouts": "games_move WHERE made_by = 'timeout'",
    "computer_moves": "games_move WHERE made_by = 'computer'",
    "skips": "games_move WHERE made_by = 'teacher' AND seat IS NOT NULL",
    "side_guesses": "classroom_exercise WHERE kind = 'side_guess'",
    "hints": "classroom_exercise WHERE kind = 'hint'",
    "puzzles": "classroom_exercise WHERE kind = 'practice' AND done_at IS NOT NULL",
    "finished_games": "games_table WHERE ended_at IS NOT NULL AND NOT ended_early",
    "bells": "classroom_classsession WHERE ended_at IS NOT NULL",
}

Figures = dict[str, Any]


class Moment(NamedTuple):
    time: float
    cpu_seconds: dict[str, float]

    def cores_since(self, earlier: "Moment") -> dict[str, float]:
        seconds = self.time - earlier.time
        return {
            name: round((used - earlier.cpu_seconds[name]) / seconds, 2)
            for name, used in self.cpu_seconds.items()
        }


def run(students: int, *, on_postgresql: bool) -> Figures:
    _allow_many_files()
    loop_ms = fixed_loop_ms()
    with ExitStack() as running:
        home = Path(running.enter_context(TemporaryDirectory()))
        settings = {"SUMSLEUTH_COMPUTER_PAUSE": "1.5"}
        services: dict[str, Service] = {}
        if on_postgresql:
            postgresql, redis = running.enter_context(PostgreSQL()), running.enter_context(Redis())
            settings |= {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url}
            services = {"database": postgresql, "redis": redis}
        servers = [running.enter_context(Server(home, settings))]
        if on_postgresql:
            servers.append(running.enter_context(Server(home, settings, flags=["--no-worker"])))
        school = School(servers, services, Database(servers[0], settings.get("DATABASE_URL", "")))
        # A pause for the clients' own garbage would count as the server's.
        gc.disable()
        running.callback(gc.enable)
        for server in servers:
            running.callback(_print_warnings, server, len(server.output))
        figures = uvloop.run(school.measure(students))
    if figures["classes_seated_late"] or figures["classes_without_bell"]:
        print(f"This machine cannot serve {students} students at this pace.", file=sys.stderr)
    elif students >= FULL_SCHOOL:
        _check_all_happened(figures)
    return {
        "database": "PostgreSQL" if on_postgresql else "SQLite",
        **figures,
        "fixed_loop_ms": loop_ms,
        "fixed_loop_after_ms": fixed_loop_ms(),
    }


def _check_all_happened(figures: Figures) -> None:
    if missing := [name for name in MUST_HAPPEN if not figures["happened"].get(name)]:
        raise RuntimeError(f"The lesson had no {', '.join(missing)}: {figures}")


class _TimeIsUp(Exception):
    """Ends whatever still waits for the server."""


class School:
    def __init__(
        self, servers: list[Server], services: dict[str, Service], database: Database
    ) -> None:
        self._web = [psutil.Process(server.process.pid) for server in servers]
        self._services = {name: psutil.Process(each.process.pid) for name, each in services.items()}
        self._sites = [server.url for server in servers]
        self._database = database
        self._teacher = classes.first_teacher(servers[0])
        self._tally = Tally()
        self._lessons: list[Lesson] = []
        self._late: dict[str, int] = {}
        self._moments: dict[str, Moment] = {}
        # How far analysis was behind, by the time at which that was looked up.
        self._behind: dict[float, float] = {}

    async def measure(self, students: int) -> Figures:
        try:
            async with asyncio.TaskGroup() as tasks:
                await self._enroll(students, tasks)
                self._empty_kb = self._memory_kb()
                await self._hold_lesson(tasks)
        except* _TimeIsUp:
            for lesson in self._lessons:
                lesson.teacher.leave()
        figures = self._late | self._speed() | self._boards() | await self._afterward()
        return figures | self._what_happened()

    async def _enroll(self, students: int, tasks: asyncio.TaskGroup) -> None:
        whole, rest = divmod(students - SOLO_STUDENTS, CLASS_SIZE)
        sizes = [SOLO_STUDENTS] + [CLASS_SIZE] * whole + [rest] * bool(rest)
        for size, game, site in zip(sizes, cycle(GAMES), cycle(self._sites)):
            opened = await classes.open_class(self._teacher, self._database, size, game, **SETTINGS)
            browser = Browser(site, self._teacher.cookies)
            self._lessons.append(Lesson(opened, browser, self._sites, self._tally, tasks))
        self._students = [student for lesson in self._lessons for student in lesson.students]

    async def _hold_lesson(self, tasks: asyncio.TaskGroup) -> None:
        lessons = self._lessons
        happenings = Happenings(lessons, self._tally, tasks)
        beside = [*happenings.all(), self._watch_analysis()]
        endless = [tasks.create_task(each) for each in beside]

        self._note("start")
        beginnings = [
            tasks.create_task(
                lesson.begin(CLASSES_BEGIN_SECONDS * index / len(lessons), is_solo=index == 0)
            )
            for index, lesson in enumerate(lessons)
        ]
        deadline = time.monotonic() + MOST_SEATING_SECONDS
        await until(
            lambda: any(each.seated_at for each in lessons), "a class", MOST_SEATING_SECONDS
        )
        self._note("first seating")
        _, unseated = await asyncio.wait(beginnings, timeout=deadline - time.monotonic())
        self._note("last seating")
        await asyncio.sleep(SETTLE_SECONDS)
        self._note("steady play")
        await asyncio.sleep(PLAY_SECONDS)
        self._note("setting the bells")
        endings = [
            tasks.create_task(lesson.end(BELLS_APART_SECONDS * index / len(lessons)))
            for index, lesson in enumerate(lessons)
        ]
        _, unended = await asyncio.wait(endings, timeout=MOST_BELL_SECONDS)
        self._note("bell")
        self._late = {"classes_seated_late": len(unseated), "classes_without_bell": len(unended)}
        if unended:
            raise _TimeIsUp
        for task in endless:
            task.cancel()

    def _speed(self) -> Figures:
        start, first, last, steady, bells_set, bell = self._moments.values()
        moves = self._tally.moves_between(steady.time, bells_set.time)
        whole = self._tally.moves_between(start.time, bell.time)
        cores = bells_set.cores_since(steady)
        web_seconds = bells_set.cpu_seconds["web"] - steady.cpu_seconds["web"]
        behind = [lag for at, lag in self._behind.items() if steady.time <= at < bells_set.time]
        return {
            "moves_per_second": round(len(moves) / (bells_set.time - steady.time)),
            "p50_ms": percentile_ms(moves, 50),
            "p99_ms": percentile_ms(moves, 99),
            "slowest_ms": percentile_ms(moves, 100),
            "warm_up_p99_ms": percentile_ms(self._tally.moves_between(0, steady.time), 99),
            "last_minute_p99_ms": percentile_ms(
                self._tally.moves_between(bells_set.time, bell.time), 99
            ),
            "whole_p99_ms": percentile_ms(whole, 99),
            "whole_slowest_ms": percentile_ms(whole, 100),
            "waits_p95_ms": {
                name: percentile_ms(waits, 95) for name, waits in sorted(self._tally.waits.items())
            },
            "seated_seconds": round(last.time - start.time, 1),
            "web_cores": cores["web"],
            "cpu_ms_per_move": round(1000 * web_seconds / len(moves), 2),
            "cores": cores,
            "sign_in_cores": last.cores_since(start),
            "whole_cores": bell.cores_since(first),
            "clients_late_p99_ms": percentile_ms(self._tally.lateness, 99),
            "analysis_behind_seconds": round(max(behind), 1),
            "whole_analysis_behind_seconds": round(max(self._behind.values()), 1),
        }

    def _boards(self) -> Figures:
        lags = {name: round(percentile(each, 95), 2) for name, each in self._tally.lags.items()}
        return {
            "boards": len(self._lessons),
            "board_refresh_seconds": round(percentile(self._tally.board_intervals, 50), 1),
            # Pooled, the moves would drown out the disconnections.
            "board_lag_p95_seconds": max(lags.values()),
            "board_lag_p95_seconds_of": lags,
        }

    async def _afterward(self) -> Figures:
        """The sockets close and come back in the minute by which a sign-in outlasts its bell."""
        figures: Figures = {
            "sockets": sum(student.socket.is_open for student in self._students),
            "kb_per_socket": self._kb_per_socket(),
        }
        caught_up = asyncio.create_task(self._seconds_until_caught_up())
        for student in self._students:
            student.close_page()
        await asyncio.sleep(SETTLE_SECONDS)
        figures["kb_per_socket_once_gone"] = self._kb_per_socket()
        started = time.monotonic()
        await connect_all(self._students)
        return figures | {
            "connect_seconds": round(time.monotonic() - started, 1),
            "sockets_once_back": sum(student.socket.is_open for student in self._students),
            "kb_per_socket_once_back": self._kb_per_socket(),
            "analysis_caught_up_seconds": await caught_up,
        }

    def _what_happened(self) -> Figures:
        happened = dict(self._tally.counts)
        for name, rows in _COUNTED_IN_DATABASE.items():
            [(happened[name],)] = self._database.query(f"SELECT count(*) FROM {rows}")
        tables = [table for lesson in self._lessons for table in lesson.tables.values()]
        acknowledged = {(table.id, *move) for table in tables for move in table.acknowledged}
        stored = self._database.query("SELECT table_id, number, request_id FROM games_move")
        return {
            "acknowledged_moves": len(acknowledged),
            "lost_moves": len(acknowledged - set(stored)),
            "reports_opened": happened.get("reports", 0),
            "hints_given": happened["hints"],
            "happened": dict(sorted(happened.items())),
            "mishaps": {**self._tally.mishaps, "server_errors": self._server_errors()},
        }

    def _server_errors(self) -> int:
        browsers = [each.browser for each in self._students]
        browsers += [lesson.teacher.browser for lesson in self._lessons]
        return sum(browser.server_errors for browser in browsers)

    async def _watch_analysis(self) -> None:
        while True:
            self._behind[time.monotonic()] = await asyncio.to_thread(self._database.seconds_behind)
            await asyncio.sleep(0.5)

    async def _seconds_until_caught_up(self) -> float:
        await self._database.wait_for_analysis()
        return round(time.monotonic() - self._moments["bell"].time, 1)

    def _note(self, moment: str) -> None:
        used = {
            "web": sum(map(cpu_seconds, self._web)),
            "worker": children_cpu_seconds(self._web[0]),
            "clients": time.process_time(),
        }
        for name, process in self._services.items():
            used[name] = cpu_seconds(process) + children_cpu_seconds(process)
        self._moments[moment] = Moment(time.monotonic(), used)
        print(f"{time.monotonic() - self._moments['start'].time:.0f} s: {moment}", file=sys.stderr)

    def _memory_kb(self) -> float:
        return sum(each.memory_info().rss for each in self._web) / 1024

    def _kb_per_socket(self) -> float:
        return round((self._memory_kb() - self._empty_kb) / len(self._students), 1)


def _print_warnings(server: Server, start: int) -> None:
    print(server.output[start:][-LONGEST_LOG:], end="", file=sys.stderr)


def _allow_many_files() -> None:
    process = psutil.Process()
    _, most = process.rlimit(psutil.RLIMIT_NOFILE)
    process.rlimit(psutil.RLIMIT_NOFILE, (most, most))

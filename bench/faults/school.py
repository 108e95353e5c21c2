"""The servers that are broken: a teacher's laptop, or a school's two web processes."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import psycopg

from clients.server import MANAGE, Server, environment
from clients.services import PostgreSQL, Redis
from clients.waiting import wait_until

# Long enough that a fault can catch a computer's turn.
PACE = {"SUMSLEUTH_COMPUTER_PAUSE": "0.2"}


@dataclass
class School:
    # The first one runs the worker.
    servers: list[Server]
    settings: dict[str, str]

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        return self.servers[0].query(sql)

    def worker(self) -> psutil.Process:
        def find() -> psutil.Process | None:
            children = psutil.Process(self.servers[0].process.pid).children()
            return next((each for each in children if "worker" in each.cmdline()), None)

        return wait_until(find, "the worker")

    def rebuild_reports(self) -> None:
        settings = environment(self.servers[0].home, self.settings)
        command = [*MANAGE, "rebuild_reports", "--verbosity", "0"]
        subprocess.run(command, env=settings, check=True, timeout=600, stdout=subprocess.DEVNULL)


@dataclass
class HostedSchool(School):
    postgresql: PostgreSQL
    redis: Redis

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        with psycopg.connect(self.postgresql.url) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []


@contextmanager
def laptop() -> Iterator[School]:
    with TemporaryDirectory() as home, Server(Path(home), PACE) as server:
        yield School([server], PACE)


@contextmanager
def hosted() -> Iterator[HostedSchool]:
    with TemporaryDirectory() as home, PostgreSQL() as postgresql, Redis() as redis:
        settings = PACE | {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url}
        with (
            Server(Path(home), settings) as one,
            Server(Path(home), settings, flags=["--no-worker"]) as other,
        ):
            yield HostedSchool([one, other], settings, postgresql, redis)

"""Throwaway Redis and PostgreSQL servers on free loopback ports.

`stop` is an orderly end and `kill` is SIGKILL. Started again, each takes the same port.
"""

import shutil
import signal
import socket
import subprocess
import tempfile
from abc import ABC, abstractmethod
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Self

import psutil
import psycopg
import redis

from clients.waiting import wait_until
from scripts.programs import POSTGRESQL, REDIS, Program, is_root


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def kill_family(process: subprocess.Popen[bytes]) -> None:
    """SIGKILL a process and all that it started."""
    if process.poll() is None:
        # Frozen, it starts no child that the list would miss.
        process.send_signal(signal.SIGSTOP)
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        wait_until(lambda: not any(map(is_alive, children)), "killed processes to end")
    process.wait()


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Service(ABC):
    def __init__(self, program: Program) -> None:
        found = program.find()
        if found is None:
            raise SystemExit(program.advice)
        self.port = free_port()
        self._program = found
        self._title = program.title
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        self._scratch.cleanup()

    def start(self) -> None:
        self.process = self._launch()
        try:
            wait_until(self._is_ready, self._title)
        except BaseException:
            self.kill()
            raise

    def stop(self) -> None:
        # To PostgreSQL, SIGINT means "without waiting for the clients to leave".
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.wait(60)
        finally:
            self.kill()

    def kill(self) -> None:
        kill_family(self.process)

    def _is_ready(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"{self._title} stopped as it started.")
        return self._answers()

    @abstractmethod
    def _launch(self) -> subprocess.Popen[bytes]: ...

    @abstractmethod
    def _answers(self) -> bool: ...


class Redis(Service):
    """It forgets everything when it stops."""

    def __init__(self) -> None:
        super().__init__(REDIS)
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def _launch(self) -> subprocess.Popen[bytes]:
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return subprocess.Popen(
            [self._program, *options], cwd=self.folder, stdout=subprocess.DEVNULL
        )

    def _answers(self) -> bool:
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False


class PostgreSQL(Service):
    """It syncs every commit, and keeps its data across a restart."""

    def __init__(self) -> None:
        super().__init__(POSTGRESQL)
        self._address = f"postgresql://sumsleuth@127.0.0.1:{self.port}"
        self.url = f"{self._address}/postgres"
        self.log = self.folder / "log"
        self._numbers = count(1)
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if is_root() else None
        if self._user:
            shutil.chown(self.folder, self._user)
        options = ["-U", "sumsleuth", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(
            [self._program, "-D", "data", *options],
            user=self._user,
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            check=True,
        )

    def new_database(self) -> str:
        """The URL of an empty database on this server."""
        name = f"school_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        return f"{self._address}/{name}"

    def execute(self, statement: str) -> None:
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(statement)

    def _launch(self) -> subprocess.Popen[bytes]:
        postgres = self._program.resolve().with_name("postgres")
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        with self.log.open("ab") as log:
            return subprocess.Popen(
                [postgres, "-D", "data", *address],
                user=self._user,
                cwd=self.folder,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    def _answers(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False

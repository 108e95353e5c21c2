"""A real `serve` process on loopback, with a data folder of its own."""

import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Self

import httpx

from clients.waiting import wait_until

MANAGE = (sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py"))


def environment(home: Path, settings: Mapping[str, str] | None = None) -> dict[str, str]:
    """This process's environment, less anything that could point at somebody's real data."""
    ours = ("SUMSLEUTH_", "DATABASE_URL", "REDIS_URL", "DJANGO_", "CELERY_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {
        **kept,
        "SUMSLEUTH_HOME": str(home),
        "SUMSLEUTH_COMPUTER_PAUSE": "0",
        **(settings or {}),
    }


class Server:
    def __init__(
        self,
        home: Path,
        settings: Mapping[str, str] | None = None,
        command: Sequence[str] = (*MANAGE, "serve"),
        flags: Sequence[str] = (),
    ) -> None:
        self.home = home
        self.flags = flags
        self.port = 0
        self._command = command
        self._environment = environment(home, settings)
        self._scratch = tempfile.TemporaryDirectory()
        self._log = Path(self._scratch.name) / "output"

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        self._scratch.cleanup()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def first_account_link(self) -> str:
        return str(re.findall(r"http\S+/welcome/\S+", self.output)[0])

    def start(self) -> None:
        """Started again, it takes the same port."""
        address = ["--host", "127.0.0.1", "--port", str(self.port)]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*self._command, *address, *self.flags],
                env=self._environment,
                cwd=self._scratch.name,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        try:
            self.port = int(wait_until(self._printed_port, "the server to start", 300))
            # Plain HTTP on loopback: no proxy, and no certificates to load.
            answer = httpx.get(f"{self.url}/healthz", timeout=30, trust_env=False, verify=False)
            answer.raise_for_status()
        except BaseException:
            self.kill()
            raise

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        """Reach the embedded database behind the server's back."""
        with (
            closing(sqlite3.connect(self.home / "sumsleuth.sqlite3", timeout=30)) as database,
            database,
        ):
            return database.execute(sql).fetchall()

    def _printed_port(self) -> str | None:
        if self.process.poll() is not None:
            raise RuntimeError(f"The server stopped:\n{self.output}")
        found = re.search(r"Teachers open: +http://127.0.0.1:(\d+)/", self.output)
        return found[1] if found else None

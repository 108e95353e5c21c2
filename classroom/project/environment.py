"""The settings that come from the environment, checked. docs/settings.md lists them."""

import os
import re
import secrets
import sqlite3
import tempfile
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured


@dataclass(frozen=True)
class Environment:
    home: Path
    database: dict[str, Any]
    redis_url: str
    public_url: str
    computer_pause: float
    retention_days: int | None
    is_demo: bool

    @classmethod
    def read(cls) -> "Environment":
        home = _home()
        return cls(
            home=home,
            database=_database(home),
            redis_url=_url("REDIS_URL", ("redis", "rediss"), "redis://localhost:6379/0"),
            public_url=_public_url(),
            computer_pause=_computer_pause(),
            retention_days=_retention_days(),
            is_demo=bool(_variable("_SUMSLEUTH_DEMO")),
        )


def use_demo_school() -> None:
    """Point this process, and the worker that it starts, away from all real data."""
    home = _home()
    make_home(home)
    os.environ.update(
        SUMSLEUTH_HOME=str(home / "demo"),
        SUMSLEUTH_SECRET_KEY="",
        SUMSLEUTH_PUBLIC_URL="",
        SUMSLEUTH_RETENTION_DAYS="",
        DATABASE_URL="",
        REDIS_URL="",
        _SUMSLEUTH_DEMO="1",
    )


def make_home(home: Path) -> None:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {home} cannot be used ({error.strerror}). "
            "Set SUMSLEUTH_HOME to a folder that you can write to, on a disk with space."
        ) from error


_making_key = threading.Lock()


@cache
def secret_key(home: Path) -> str:
    if given := _variable("SUMSLEUTH_SECRET_KEY"):
        return given
    path = home / "secret-key"
    with _making_key:
        if not path.exists() or not path.read_text().strip():
            make_home(home)
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def _home() -> Path:
    default = platformdirs.user_data_dir("sumsleuth", appauthor=False)
    try:
        return Path(_variable("SUMSLEUTH_HOME") or default).expanduser().absolute()
    except RuntimeError as error:
        raise ImproperlyConfigured(
            "SUMSLEUTH_HOME names the home of an unknown user. Give the folder's full path."
        ) from error


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _url(name: str, schemes: tuple[str, ...], example: str) -> str:
    url = _variable(name)
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in schemes and parts.port != 0
    except ValueError:
        is_sound = False
    if url and not is_sound:
        # The value is not repeated, since it may hold a password.
        raise ImproperlyConfigured(f"{name} must look like {example}")
    return url


def _database(home: Path) -> dict[str, Any]:
    example = "postgresql://user:password@localhost:5432/sumsleuth"
    if url := _url("DATABASE_URL", ("postgres", "postgresql"), example):
        try:
            database = dict(dj_database_url.parse(url, conn_health_checks=True))
            options = dj_database_url.parse(url).get("OPTIONS", {})
        except ValueError:
            database, options = {}, {}
        if not (database.get("NAME") or options.get("service")):
            raise ImproperlyConfigured(f"DATABASE_URL must look like {example}")
        # The pool's waits between tries double, so it must soon give up and begin afresh.
        pool = {"min_size": 2, "max_size": 16, "timeout": 10, "reconnect_timeout": 2}
        return database | {"OPTIONS": {"connect_timeout": 5, **options, "pool": pool}}
    # Moves are stored with UPDATE FROM.
    if sqlite3.sqlite_version_info < (3, 33):
        raise ImproperlyConfigured(
            "This Python's SQLite is older than 3.33. Use a newer Python, or set DATABASE_URL."
        )
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": home / "sumsleuth.sqlite3",
        # Opening a connection and reading the schema takes longer than most requests' queries.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL, so that an acknowledged move survives a power cut.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
            # A transaction that took the write lock late would fail in place of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def _public_url() -> str:
    example = "https://games.school.example"
    url = _url("SUMSLEUTH_PUBLIC_URL", ("http", "https"), example).rstrip("/").lower()
    if url and not re.fullmatch(r"https?://([a-z0-9._-]+|\[[0-9a-f:.]+\])(:\d+)?", url):
        raise ImproperlyConfigured(
            f"SUMSLEUTH_PUBLIC_URL must look like {example}, in ASCII and with no path."
        )
    # It is compared with the origin that browsers send, which leaves out the usual port.
    return url.removesuffix(":443" if url.startswith("https:") else ":80")


def _computer_pause() -> float:
    try:
        seconds = float(_variable("SUMSLEUTH_COMPUTER_PAUSE") or 1.5)
    except ValueError:
        seconds = -1
    if not 0 <= seconds <= 60:
        raise ImproperlyConfigured("SUMSLEUTH_COMPUTER_PAUSE must be 0 to 60 (seconds).")
    return seconds


def _retention_days() -> int | None:
    """None keeps everything, so that an upgrade deletes nothing by itself."""
    days = _variable("SUMSLEUTH_RETENTION_DAYS")
    if not days:
        return None
    if not (days.isdecimal() and len(days) <= 4 and 1 <= int(days) <= 3650):
        raise ImproperlyConfigured(
            "SUMSLEUTH_RETENTION_DAYS must be 1 to 3650 (days). Leave it unset to keep everything."
        )
    return int(days)

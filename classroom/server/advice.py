"""Settings that work, but probably not as meant. They warn, so that an upgrade still starts."""

import difflib
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address, ip_network
from pathlib import Path

from django.conf import settings
from django.db import connection

from classroom.models import Teacher

VARIABLES = (
    "DATABASE_URL",
    "FORWARDED_ALLOW_IPS",
    "REDIS_URL",
    "SUMSLEUTH_COMPUTER_PAUSE",
    "SUMSLEUTH_HOME",
    "SUMSLEUTH_PUBLIC_URL",
    "SUMSLEUTH_RETENTION_DAYS",
    "SUMSLEUTH_SECRET_KEY",
)
LEAST_FREE_MB = 200
# A student needs one for play, and another while a page loads.
FILES_FOR_A_SCHOOL = 10_240
_PREFIX = "SUMSLEUTH_"


def for_server(host: str) -> list[str]:
    return [*_for_any_server(), *_proxy(host)]


def for_another_server() -> list[str]:
    return [*_for_any_server(), *_unknown_address()]


def _for_any_server() -> list[str]:
    return [
        *_unknown_variables(),
        *_weak_key(),
        *_school_left_behind(),
        *_little_space(),
        *_few_files(raise_file_limit()),
    ]


def free_megabytes() -> int:
    return shutil.disk_usage(settings.DATA_HOME).free // 2**20


def raise_file_limit() -> int | None:
    """The limit now in force, on a platform that has one."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return None
    # macOS gives less than its hard limit says.
    for wanted in (FILES_FOR_A_SCHOOL, 65_536):
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def _few_files(limit: int | None) -> Iterator[str]:
    if limit is not None and limit < FILES_FOR_A_SCHOOL:
        yield (
            f"The system allows {limit:,} open files, enough for about {limit // 2:,} students. "
            "For more, raise the hard limit (`ulimit -Hn`, or LimitNOFILE in systemd) to 65536."
        )


def _unknown_variables() -> Iterator[str]:
    by_ending = {name.removeprefix(_PREFIX): name for name in VARIABLES}
    for name in sorted(set(os.environ) - set(VARIABLES)):
        first_word, _, ending = name.upper().partition("_")
        if first_word and difflib.get_close_matches(first_word, ["SUMSLEUTH"], cutoff=0.8):
            near = difflib.get_close_matches(ending, by_ending, n=1, cutoff=0.55)
            cure = f"Did you mean {by_ending[near[0]]}?" if near else "docs/settings.md lists them."
            yield f"{name} is not a setting, and is ignored. {cure}"


def _weak_key() -> Iterator[str]:
    key = str(settings.SECRET_KEY)
    if len(key) < 50 or len(set(key)) < 5:
        yield (
            "SUMSLEUTH_SECRET_KEY is short enough to guess. Give it 50 random characters, "
            "or unset it to have one made."
        )


def _proxy(host: str) -> Iterator[str]:
    trusted = os.environ.get("FORWARDED_ALLOW_IPS")
    is_reachable = not _is_loopback(host)
    if trusted is None:
        if settings.PUBLIC_URL.startswith("https:") and is_reachable:
            yield (
                "SUMSLEUTH_PUBLIC_URL means a proxy, but only one on this machine is trusted. "
                "If it is here, pass --host 127.0.0.1. If not, set FORWARDED_ALLOW_IPS to its "
                "address, or all students share one limit on wrong codes."
            )
    elif trusted == "*":
        if is_reachable:
            yield (
                "With FORWARDED_ALLOW_IPS=*, whoever reaches this port can claim any address and "
                "guess codes without limit. Set it to the proxy's address."
            )
    elif not all(_is_network(each.strip()) for each in trusted.split(",") if each):
        yield "FORWARDED_ALLOW_IPS takes addresses or networks, such as 10.0.0.5,10.1.0.0/24."


def _unknown_address() -> Iterator[str]:
    if not settings.PUBLIC_URL:
        yield (
            "SUMSLEUTH_PUBLIC_URL is not set, so students are shown the address at which their "
            "teacher opened Sumsleuth. Set it, unless their devices can open that one too."
        )


def _school_left_behind() -> Iterator[str]:
    embedded = Path(settings.DATA_HOME) / "sumsleuth.sqlite3"
    if connection.vendor == "postgresql" and embedded.exists() and not Teacher.objects.exists():
        yield (
            f"The database at DATABASE_URL is empty, and {embedded} is not used. To move a "
            "school, run `backup FILE` without DATABASE_URL, then `restore FILE` with it."
        )


def _little_space() -> Iterator[str]:
    if (free := free_megabytes()) < LEAST_FREE_MB:
        yield f"The disk of SUMSLEUTH_HOME has only {free} MB left. Free some space."


def _is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_network(host) and ip_address(host).is_loopback)


def _is_network(text: str) -> bool:
    try:
        ip_network(text)
    except ValueError:
        return False
    return True

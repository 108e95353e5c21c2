"""Faults of the database and of Redis."""

import time
from contextlib import suppress

import psutil
import redis

from bench.faults.playing import PlayingClass
from bench.faults.school import HostedSchool
from bench.faults.striking import hold_up_moves, moves_in_flight
from clients.waiting import wait_until


def disk_full(playing: PlayingClass, seconds: float) -> dict[str, int]:
    """The kernel refuses the server's processes every write to a file, their log's too."""
    server = psutil.Process(playing.school.servers[0].process.pid)
    usual = server.rlimit(psutil.RLIMIT_FSIZE)

    def limit_files(size: int) -> None:
        server.rlimit(psutil.RLIMIT_FSIZE, (size, usual[1]))
        for child in server.children():
            with suppress(psutil.NoSuchProcess):
                child.rlimit(psutil.RLIMIT_FSIZE, (size, usual[1]))

    moves_in_flight(playing)
    limit_files(0)
    bite = _refuse_moves(playing, seconds)
    limit_files(usual[0])
    return bite


def postgresql_read_only(playing: PlayingClass, seconds: float) -> dict[str, int]:
    postgresql = _hosted(playing).postgresql

    def set_read_only(value: str) -> None:
        postgresql.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        postgresql.execute("SELECT pg_reload_conf()")

    moves_in_flight(playing)
    set_read_only("on")
    bite = _refuse_moves(playing, seconds)
    set_read_only("off")
    return bite


def postgresql_restarted(playing: PlayingClass, seconds: float) -> dict[str, int]:
    postgresql = _hosted(playing).postgresql
    moves_in_flight(playing)
    postgresql.stop()
    held_up = hold_up_moves(playing, seconds)
    postgresql.start()
    return {"moves_held_up": held_up}


def postgresql_killed(playing: PlayingClass, seconds: float) -> dict[str, int]:
    postgresql = _hosted(playing).postgresql
    logged = len(postgresql.log.read_text())
    moves_in_flight(playing)
    postgresql.kill()
    held_up = hold_up_moves(playing, seconds)
    postgresql.start()
    recoveries = postgresql.log.read_text()[logged:].count("automatic recovery in progress")
    return {"moves_held_up": held_up, "crash_recoveries": recoveries}


def redis_restarted(playing: PlayingClass, seconds: float) -> dict[str, int]:
    school = _hosted(playing)
    moves_in_flight(playing)
    school.redis.kill()
    before = len(playing.acknowledged)
    time.sleep(seconds)
    made = wait_until(lambda: len(playing.acknowledged) - before, "a move without Redis")
    school.redis.start()
    # Polling alone would keep play going, but slowly.
    wait_until(lambda: _listeners(school) == len(school.servers), "both processes to listen again")
    return {"moves_without_redis": made}


def _refuse_moves(playing: PlayingClass, seconds: float) -> dict[str, int]:
    """It lasts until every student and the teacher have been told."""
    before = {browser: browser.told_unavailable for browser in playing.browsers}
    teacher = playing.teacher

    def is_everyone_told() -> bool:
        return all(browser.told_unavailable > told for browser, told in before.items())

    def is_teacher_told() -> bool:
        return 'id="cannot-save"' in teacher.http.get(f"{teacher.session_url}room/").text

    wait_until(is_everyone_told, "every student to be told that nothing is saved")
    wait_until(is_teacher_told, "the teacher to be told that nothing is saved")
    return {"moves_held_up": hold_up_moves(playing, seconds)}


def _listeners(school: HostedSchool) -> int:
    with redis.Redis.from_url(school.redis.url) as client:
        counts = client.execute_command("PUBSUB NUMSUB", "sumsleuth__group__news")
    return int(counts[0][1])


def _hosted(playing: PlayingClass) -> HostedSchool:
    assert isinstance(playing.school, HostedSchool)
    return playing.school

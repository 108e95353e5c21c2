"""Faults of Sumsleuth's own processes."""

import psutil

from bench.faults.playing import PlayingClass
from bench.faults.striking import freeze_during, hold_up_moves
from clients.server import Server
from clients.services import is_alive
from clients.waiting import wait_until


def web_killed(playing: PlayingClass, seconds: float) -> dict[str, int]:
    (server,) = playing.school.servers
    worker = playing.school.worker()
    _kill_mid_move(playing, server)
    held_up = hold_up_moves(playing, seconds)
    wait_until(lambda: not is_alive(worker), "the worker to end with its server")
    server.start()
    return {"moves_held_up": held_up}


def one_of_two_web_killed(playing: PlayingClass, seconds: float) -> dict[str, int]:
    return {"moves_in_flight": _kill_mid_move(playing, playing.school.servers[1])}


def worker_killed(playing: PlayingClass, seconds: float) -> dict[str, int]:
    """A task marks students as it stores reviews, and clears the marks before it ends."""
    school = playing.school
    worker = school.worker()
    marks = freeze_during([worker], lambda: set(school.query("SELECT id FROM analytics_stalemark")))
    worker.kill()
    return {"summaries_left_undone": len(marks)}


def _kill_mid_move(playing: PlayingClass, server: Server) -> int:
    def sent_to_it() -> set[str]:
        its_own = [browser for browser in playing.browsers if browser.site == server.url]
        return {move["id"] for browser in its_own if (move := browser.unanswered)}

    in_flight = freeze_during([psutil.Process(server.process.pid)], sent_to_it)
    server.kill()
    return len(in_flight)

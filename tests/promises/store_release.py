"""Keeps a small school as this release stores it: `python -m tests.promises.store_release NAME`."""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from clients.players import choose_move
from clients.server import Server
from clients.teacher import Teacher
from clients.waiting import wait_until
from tests.promises import beside_the_games as beside
from tests.promises.whole_school import seen_by_the_colleague
from tests.support.backups import RELEASES, manage

NAMES = ["Zoë Díaz", "Ben Okafor", "Cleo Marsh"]
# The game, its options, and the number of moves after which it is kept for another day.
LESSONS = [("mystic", {"hand": "6"}, None), ("davinci", {}, None), ("davinci", {}, 9)]


def seated_sockets(teacher):
    """The class's one table, in the open session."""
    return [student.connect() for student in beside.signed_in(teacher)]


def play(sockets, stop_at=None):
    rng = Random(1)
    version = max(each.latest.get("version", 0) for each in sockets)
    while True:
        views = [each.wait_for_version(version) for each in sockets]
        if views[0]["standings"] is not None or views[0]["version"] == stop_at:
            return views
        mover = next(each for each in sockets if each.latest["seat"] in views[0]["waiting_for"])
        version = mover.move(choose_move(mover.latest, rng))["version"]


def report_rows(teacher):
    teacher.wait_for_analysis()
    return [
        [name, *topic, count]
        for name, numbers in teacher.report().items()
        for topic, count in numbers.items()
    ]


def hold_lesson(teacher, game, options, stop_at):
    teacher.start_session(game, options)
    sockets = seated_sockets(teacher)
    teacher.seat_students()
    views = play(sockets, stop_at)
    teacher.press("suspend" if stop_at else "end")
    for each in sockets:
        each.close()
    return lesson_as_seen(teacher, views if stop_at else [])


def lesson_as_seen(teacher, views=()):
    return {
        "url": teacher.session_url,
        "records": teacher.records(),
        "report": report_rows(teacher),
        "views": [view["view"] for view in views],
    }


def teach_a_spanish_class(teacher, server):
    teacher.make_class(beside.NAMES)
    preferences = {"language": "es", "allows_home_practice": "True"}
    teacher.submit(f"{teacher.class_url}settings/", preferences)
    teacher.start_session("davinci", {"allows_hints": "True"})
    students = beside.signed_in(teacher)
    beside.try_each_kind_of_puzzle(students[0])
    sockets = [student.connect() for student in students]
    teacher.seat_students()
    beside.take_a_hint_and_guess_on_the_side(students, sockets)
    play(sockets)
    teacher.end_session()
    for each in sockets:
        each.close()

    at_home = beside.signed_in(teacher)[1]
    beside.try_each_kind_of_puzzle(at_home)
    beside.play_solo(at_home)
    wait_until(lambda: is_all_reviewed(teacher), "the worker")
    seen = beside.seen_beside_the_games(teacher)
    assert set(seen["exercises"]) == {"side_guess", "hint", "practice"}
    assert server.query("SELECT id FROM games_move WHERE aids != '[]'")
    assert server.query("SELECT table_id FROM classroom_sessiontable WHERE is_solo")
    assert server.query("SELECT id FROM classroom_classsession WHERE is_home_practice")
    return {
        "class_url": teacher.class_url,
        "login_codes": teacher.login_codes,
        "lesson": lesson_as_seen(teacher),
        "seen": seen,
    }


def is_all_reviewed(teacher):
    analysis = teacher.http.get("/health.json").json()["checks"]["analysis"]
    return analysis["moves"] == analysis["students"] == 0


def store_release(folder):
    folder.mkdir()
    with TemporaryDirectory() as home:
        with Server(Path(home)) as server:
            teacher = Teacher(server.url)
            teacher.make_account(server.first_account_link)
            login_codes = teacher.make_class(NAMES)
            expected = {"class_url": teacher.class_url, "login_codes": login_codes}
            expected["lessons"] = [hold_lesson(teacher, *lesson) for lesson in LESSONS]
            expected["spanish_class"] = teach_a_spanish_class(teacher, server)
        manage(home, "shell", "--command", "from tests.promises.fill_school import fill; fill()")
        with Server(Path(home)) as server:
            expected["colleague"] = seen_by_the_colleague(server.url)
        manage(home, "backup", folder / "backup.zip")
        with closing(sqlite3.connect(Path(home) / "sumsleuth.sqlite3")) as database:
            dump = "\n".join(database.iterdump())
    (folder / "database.sql").write_text(dump + "\n", encoding="utf-8")
    (folder / "expected.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")


if __name__ == "__main__":
    store_release(RELEASES / sys.argv[1])

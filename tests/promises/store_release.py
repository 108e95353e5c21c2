"""Keeps a small school as this release stores it: `python -m tests.promises.store_release NAME`."""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.players import choose_move
from bench.server import Server
from bench.student import Student
from bench.teacher import Teacher

RELEASES = Path(__file__).parent / "releases"
NAMES = ["Zoë Díaz", "Ben Okafor", "Cleo Marsh"]
# The game, its options, and the number of moves after which it is kept for another day.
LESSONS = [("mystic", {"hand": "6"}, None), ("davinci", {}, None), ("davinci", {}, 9)]


def seated_sockets(teacher):
    """The class's one table, in the open session."""
    students = [Student(teacher.site) for _ in teacher.login_codes]
    for student, code in zip(students, teacher.login_codes.values(), strict=True):
        assert student.type_card(code)
    return [student.connect() for student in students]


def play(sockets, stop_at=None):
    rng = Random(1)
    version = 0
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
    return {
        "url": teacher.session_url,
        "records": teacher.records(),
        "report": report_rows(teacher),
        "views": [view["view"] for view in views] if stop_at else [],
    }


def store_release(folder):
    folder.mkdir()
    with TemporaryDirectory() as home:
        with Server(Path(home)) as server:
            teacher = Teacher(server.url)
            teacher.make_account(server.first_account_link)
            login_codes = teacher.make_class(NAMES)
            lessons = [hold_lesson(teacher, *lesson) for lesson in LESSONS]
        with closing(sqlite3.connect(Path(home) / "sumsleuth.sqlite3")) as database:
            dump = "\n".join(database.iterdump())
    (folder / "database.sql").write_text(dump + "\n", encoding="utf-8")
    expected = {"class_url": teacher.class_url, "login_codes": login_codes, "lessons": lessons}
    (folder / "expected.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")


if __name__ == "__main__":
    store_release(RELEASES / sys.argv[1])

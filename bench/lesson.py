"""A whole lesson through real HTTP, WebSockets and the Celery worker."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from clients.server import Server
from clients.student import PlaySocket, Student
from clients.teacher import Teacher
from games.engine.record import review_record

MOST_STUDENTS = 200


def run(game: str, students: int) -> dict[str, Any]:
    with TemporaryDirectory() as home, Server(Path(home)) as server:
        teacher = Teacher(server.url)
        teacher.make_account(server.first_account_link)
        login_codes = teacher.make_class([f"Student{number}" for number in range(students)])
        join_code = teacher.start_session(game)

        def arrive(login_code: str) -> PlaySocket:
            student = Student(server.url)
            student.join(join_code, login_code)
            return student.connect()

        with ThreadPoolExecutor(students) as pool:
            sockets = list(pool.map(arrive, login_codes.values()))
            started = time.monotonic()
            teacher.seat_students()
            list(pool.map(lambda socket: socket.play_to_the_end(Random()), sockets))
        played = time.monotonic()
        # If the worker never catches up, that shows in the figures.
        with suppress(TimeoutError):
            teacher.wait_for_analysis()
        analyzed = time.monotonic()
        for socket in sockets:
            socket.close()

        return {
            "game": game,
            "students": len(sockets),
            **_count(server, teacher, sockets),
            "play_seconds": round(played - started, 2),
            "analysis_wait_seconds": round(analyzed - played, 2),
        }


def _count(server: Server, teacher: Teacher, sockets: list[PlaySocket]) -> dict[str, int]:
    stored = server.query("SELECT table_id, number, request_id FROM games_move")
    acknowledged = {move for socket in sockets for move in socket.acknowledged}
    # The report's own word is not enough: the records say how many verdicts there must be.
    reviews = [review_record(record) for record in teacher.records()]
    decisions = sum(len(review.steps) for review in reviews)
    missing_verdicts = decisions - len(server.query("SELECT move_id FROM analytics_review"))
    with_verdicts = "SELECT DISTINCT student_id FROM analytics_review WHERE student_id IS NOT NULL"
    return {
        "finished_games": sum(review.winner is not None for review in reviews),
        "moves": len(stored),
        "lost_moves": len(acknowledged - set(stored)),
        "unreviewed_moves": max(teacher.unreviewed_moves(), missing_verdicts),
        "students_with_report": len(server.query(with_verdicts)),
    }

"""A school that is backed up in mid-game, and moves to PostgreSQL."""

import sqlite3
from contextlib import closing

import psycopg
import pytest

from clients.server import Server
from clients.teacher import PASSWORD, Teacher
from clients.waiting import wait_until
from tests.promises.store_release import play, seated_sockets
from tests.support.backups import altered, begin, manage, manifest_of, rows_of, said_by
from tests.support.lessons import seated_lesson

pytestmark = pytest.mark.slow
REFUSAL = "Cannot restore while Sumsleuth is using this database"


def test_a_school_moves_to_postgresql_whole_and_plays_on(tmp_path, postgresql_url):
    """One test, since each step needs the last one's school."""
    old, new = tmp_path / "old", tmp_path / "new"
    backup, copy = tmp_path / "backup.zip", tmp_path / "copy.zip"
    before, records, report = play_and_back_up(old, backup)

    assert "students: 2" in manage(new, "restore", backup, DATABASE_URL=postgresql_url)
    # It is found out only when its tables are half loaded.
    orphans = altered(
        backup, copy, "tables/games_move.jsonl", lambda rows: rows.replace(b",1]\n", b",99]\n")
    )
    assert "refuses" in manage(new, "restore", orphans, code=1, DATABASE_URL=postgresql_url)
    (kept,) = (new / "backups").iterdir()
    assert rows_of(kept) == rows_of(backup)
    assert last_ids(kept) == last_ids(backup)

    with Server(new, {"DATABASE_URL": postgresql_url}) as server:
        drop_the_lock_as_a_restart_would(postgresql_url)
        elsewhere = begin(old, "restore", backup, DATABASE_URL=postgresql_url)
        teacher = Teacher(server.url)
        teacher.submit("/teach/login/", {"username": "teacher", "password": PASSWORD})
        teacher.session_url, teacher.login_codes = before.session_url, before.login_codes
        assert teacher.report() == report
        assert teacher.records() == records
        assert homework_of(teacher, before.class_url) == before.homework
        assert REFUSAL in said_by(elsewhere, code=1)

        teacher.class_url = before.class_url
        teacher.start_session("davinci")
        sockets = seated_sockets(teacher)
        teacher.seat_students()
        assert 1 in play(sockets)[0]["standings"]
        teacher.wait_for_analysis()
        assert any(sum(numbers.values()) for numbers in teacher.report().values())
        assert "Traceback" not in server.output


def play_and_back_up(home, backup):
    with Server(home) as server:
        teacher, students = seated_lesson(server, "davinci", 2)
        sockets = [student.connect() for student in students]
        play(sockets, stop_at=4)
        teacher.wait_for_analysis()
        back_up_in_the_middle_of_a_write(server, backup)
        refused = begin(home, "restore", backup)
        play(sockets)
        teacher.end_session()
        url = f"{teacher.class_url}assignments/check/"
        usual = {
            each["name"]: each["value"] for each in teacher.page(url).select("main [value][name]")
        }
        teacher.submit(url, usual | {"topic": "sums", "form": "A"})
        teacher.homework = homework_of(teacher, teacher.class_url)
        teacher.wait_for_analysis()
        assert REFUSAL in said_by(refused, code=1)
        server.query("INSERT INTO classroom_try VALUES (500, '', '', '2026-01-01 00:00:00')")
        server.query("DELETE FROM classroom_try")
        manage(home, "backup", backup)
        assert last_ids(backup)["classroom_try"] == 500
        return teacher, teacher.records(), teacher.report()


def homework_of(teacher, class_url):
    return teacher.page(f"{class_url}assignments/").select_one(".rows").text


def back_up_in_the_middle_of_a_write(server, backup):
    """If it needed the write lock, as play does, it could not finish."""
    with closing(sqlite3.connect(server.home / "sumsleuth.sqlite3", timeout=30)) as database:
        database.execute("UPDATE classroom_student SET given = 'Uncommitted'")
        manage(server.home, "backup", backup)
    assert backup.stat().st_mode & 0o777 == 0o600
    rows = rows_of(backup)
    assert len(rows["games_move"]) == rows["games_table"][0]["version"] == 4
    assert "Uncommitted" not in str(rows)


def last_ids(backup):
    return {table["name"]: table["last_id"] or 0 for table in manifest_of(backup)["tables"]}


def drop_the_lock_as_a_restart_would(postgresql_url):
    holders = """SELECT pid FROM pg_locks JOIN pg_database ON oid = database
        WHERE locktype = 'advisory' AND datname = current_database()"""
    with psycopg.connect(postgresql_url, autocommit=True) as database:
        first = set(database.execute(holders))
        for (pid,) in first:
            database.execute("SELECT pg_terminate_backend(%s)", [pid])
        wait_until(lambda: len(set(database.execute(holders)) - first) == 2, "both to lock again")

"""Migrating and restoring the embedded database."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.backups import begin, manage, manifest_of, put_release, rows_of, said_by

pytestmark = pytest.mark.slow


def query(database, sql):
    with closing(sqlite3.connect(database)) as opened, opened:
        return opened.execute(sql).fetchall()


def test_two_processes_that_start_at_once_migrate_once_after_a_backup(tmp_path):
    put_release("0.1", tmp_path)
    backups = tmp_path / "backups"
    backups.mkdir()
    older = [backups / f"before-migration-{n}-2020-01-01-000000.zip" for n in (0, 1, 2)]
    by_hand = backups / "sumsleuth-2020-01-01-000000.zip"
    for each in (by_hand, *older):
        each.touch()

    racers = [begin(tmp_path, "migrate"), begin(tmp_path, "invite_teacher")]
    assert "".join(map(said_by, racers)).count("first backed up") == 1
    (made,) = set(backups.iterdir()) - {by_hand, *older}
    assert len(manifest_of(made)["migrations"]) == 3
    assert len(rows_of(made)["games_move"]) == 155
    assert by_hand.exists()
    assert sum(each.exists() for each in older) == 2


def test_an_older_backup_replaces_a_newer_or_a_damaged_database_and_what_was_there_is_kept(
    tmp_path,
):
    newer, damaged, backup = tmp_path / "newer", tmp_path / "damaged", tmp_path / "backup.zip"
    put_release("0.1", newer)
    database = newer / "sumsleuth.sqlite3"
    stored = "SELECT id, body, shuffle, made_at FROM games_move"
    moves = query(database, stored)
    manage(newer, "backup", backup)
    query(database, "CREATE TABLE games_future (word text)")
    query(database, "INSERT INTO games_future VALUES ('kept')")
    query(database, "INSERT INTO django_migrations VALUES (99, 'games', '0999_next', '2030-01-01')")
    assert "is from a newer release" in manage(
        newer, "serve", "--host=127.0.0.1", "--port=0", code=1
    )
    damaged.mkdir()
    (damaged / database.name).write_bytes(cut := database.read_bytes()[:50_000])

    for each in [begin(home, "restore", backup) for home in (newer, damaged)]:
        assert "What was there before is kept" in said_by(each)
    for restored in (database, damaged / database.name):
        assert query(restored, stored) == moves
        assert query(restored, "SELECT count(*) FROM classroom_exercise") == [(0,)]
        assert query(restored, "SELECT count(*) FROM django_session") == [(0,)]
    assert rows_of(next((newer / "backups").iterdir()))["games_future"] == [{"word": "kept"}]
    assert next((damaged / "backups").glob("*.sqlite3")).read_bytes() == cut

"""What `backup` and `restore` do with files, good and bad."""

import errno
import json
import os
import threading

import pytest
from django import db
from django.apps import apps
from django.core.management import CommandError, call_command

from classroom.backups import archive, schema
from classroom.models import Student
from tests.support.backups import altered, rows_of

pytestmark = pytest.mark.django_db(transaction=True)
STUDENTS = "tables/classroom_student.jsonl"


@pytest.fixture
def backup(session, tmp_path):
    call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def with_manifest(backup, **fields):
    def change(text):
        return json.dumps(json.loads(text) | fields)

    return altered(backup, backup.with_name("changed.zip"), "manifest.json", change)


def with_students(backup, change):
    return altered(backup, backup.with_name("changed.zip"), STUDENTS, change)


def with_bytes(backup, change):
    backup.with_name("changed.zip").write_bytes(change(backup.read_bytes()))
    return backup.with_name("changed.zip")


def flipped(content):
    place = content.index(STUDENTS.encode()) + 90
    return content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]


def test_a_bad_file_is_refused_before_anything_is_touched(backup):
    def refusal(file):
        with pytest.raises(CommandError) as raised:
            call_command("restore", file)
        return str(raised.value)

    for change in (lambda _: b"", lambda _: b"name\nAda", lambda whole: whole[:-30], flipped):
        assert "cut short or damaged" in refusal(with_bytes(backup, change))
    for fields in ({"format": "other"}, {"version": "1"}, {"tables": [1]}, {"migrations": []}):
        assert "is not a Sumsleuth backup" in refusal(with_manifest(backup, **fields))
    for fields in ({"version": 2}, {"migrations": ["games.0999_next"]}):
        assert "from a newer release" in refusal(with_manifest(backup, **fields))
    assert "wrong number of rows" in refusal(with_students(backup, lambda rows: rows * 2))
    assert "damaged" in refusal(with_students(backup, lambda rows: rows.replace(b"[", b"[0,")))
    assert "cannot be read" in refusal(backup.with_name("missing.zip"))
    assert Student.objects.count() == len(rows_of(backup)["classroom_student"]) > 0


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(backup, monkeypatch):
    def rename_everyone():
        Student.objects.update(given="Later")
        db.connection.close()

    def write_rows_slowly(*arguments, write_rows=archive.write_rows):
        writer = threading.Thread(target=rename_everyone)
        writer.start()
        writer.join()
        return write_rows(*arguments)

    before = rows_of(backup)
    monkeypatch.setattr(archive, "write_rows", write_rows_slowly)
    call_command("backup", backup)
    assert rows_of(backup) == before
    assert {each.given for each in Student.objects.all()} == {"Later"}


def test_a_full_disk_leaves_the_last_backup_and_nothing_else(backup, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = backup.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", backup)
    assert [each.read_bytes() for each in backup.parent.iterdir()] == [before]


def test_a_backup_replaces_no_other_kind_of_file_and_keep_clears_only_its_own(tmp_path):
    (tmp_path / "notes.zip").write_text("mine")
    with pytest.raises(CommandError, match="exists and is no backup"):
        call_command("backup", tmp_path / "notes.zip")
    with pytest.raises(CommandError, match="unmounted is none"):
        call_command("backup", tmp_path / "unmounted", "--keep", "1")
    (tmp_path / "sumsleuth-2020-01-01-000000.zip").touch()
    call_command("backup", tmp_path, "--keep", "1")
    notes, newest = sorted(tmp_path.iterdir())
    assert notes.read_text() == "mine"
    assert "games_move" in rows_of(newest)


def test_an_app_that_is_added_is_backed_up_without_being_listed(settings, tmp_path):
    settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "django.contrib.sites"]
    site = apps.get_model("sites", "Site")
    with db.connection.schema_editor() as editor:
        editor.create_model(site)
    try:
        site.objects.create(domain="school.example", name="School")
        call_command("backup", tmp_path / "backup.zip")
    finally:
        with db.connection.schema_editor() as editor:
            editor.delete_model(site)
    assert "school.example" in str(rows_of(tmp_path / "backup.zip")["django_site"])


def test_every_column_is_of_a_kind_that_the_format_keeps():
    kinds = {kind for table in schema.tables() for kind in schema.columns_of(table).values()}
    numbers = {kind for kind in kinds if kind.endswith(("IntegerField", "AutoField"))}
    others = {"BooleanField", "CharField", "DateTimeField", "FloatField", "JSONField", "TextField"}
    assert kinds - numbers <= {*others, "DateField"}

"""The backup file, which every later release must open. docs/backups.md gives its format."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson
from django.core.management.base import CommandError

FORMAT = "sumsleuth-backup"
VERSION = 1
_MANIFEST = "manifest.json"
_COUNTED = {"teachers": "classroom_teacher", "students": "classroom_student", "moves": "games_move"}
_FROM_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)
_FROM_BAD_CONTENT = (ValueError, KeyError, TypeError, AttributeError)

Row = list[Any]


def from_newer_release(path: Path) -> CommandError:
    return CommandError(f"{path} is from a newer release. Upgrade Sumsleuth, then restore it.")


@dataclass(frozen=True)
class StoredTable:
    name: str
    columns: list[str]
    rows: int
    # The greatest id ever given out, so that a deleted row's is not given again.
    last_id: int | None


@dataclass(frozen=True)
class Manifest:
    made_at: str
    migrations: list[str]
    tables: list[StoredTable]
    format: str = FORMAT
    version: int = VERSION

    @property
    def summary(self) -> str:
        rows = {table.name: table.rows for table in self.tables}
        return ", ".join(f"{what}: {rows.get(table, 0):,}" for what, table in _COUNTED.items())


def write_rows(archive: zipfile.ZipFile, table: str, batches: Iterable[list[Any]]) -> int:
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_NAIVE_UTC
    count = 0
    with archive.open(_member(table), "w", force_zip64=True) as file:
        for batch in batches:
            file.write(b"".join(orjson.dumps(row, option=options) for row in batch))
            count += len(batch)
    return count


def write_manifest(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    archive.writestr(_MANIFEST, orjson.dumps(manifest, option=orjson.OPT_INDENT_2))


def read_rows(path: Path, table: StoredTable) -> Iterator[Row]:
    with _opened(path) as archive, archive.open(_member(table.name)) as file:
        for line in file:
            row = orjson.loads(line)
            if not isinstance(row, list) or len(row) != len(table.columns):
                raise ValueError
            yield row


def read_manifest(path: Path) -> Manifest:
    with _opened(path) as archive:
        fields = orjson.loads(archive.read(_MANIFEST))
        if fields["format"] != FORMAT:
            raise ValueError
        if fields["version"] > VERSION:
            raise from_newer_release(path)
        migrations = [str(each) for each in fields["migrations"]]
        tables = [_stored_table(each) for each in fields["tables"]]
        if not (migrations and tables):
            raise ValueError
        return Manifest(str(fields["made_at"]), migrations, tables)


def verify(path: Path) -> Manifest:
    """Read all of it, which also checks the ZIP's checksums."""
    manifest = read_manifest(path)
    for table in manifest.tables:
        if sum(1 for _ in read_rows(path, table)) != table.rows:
            raise CommandError(f"{path} is damaged: {table.name} has the wrong number of rows.")
    return manifest


def _stored_table(fields: dict[str, Any]) -> StoredTable:
    last_id = None if fields["last_id"] is None else int(fields["last_id"])
    columns = [str(each) for each in fields["columns"]]
    return StoredTable(str(fields["name"]), columns, int(fields["rows"]), last_id)


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except OSError as error:
        raise CommandError(f"{path} cannot be read ({error.strerror or error}).") from error
    except (*_FROM_DAMAGE, *_FROM_BAD_CONTENT) as error:
        raise CommandError(
            f"{path} is not a Sumsleuth backup, or is cut short or damaged."
        ) from error

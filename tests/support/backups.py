"""Running the storage commands, and looking into what they write."""

import json
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

from clients.server import MANAGE, environment

RELEASES = Path(__file__).parents[1] / "promises" / "releases"


def begin(home, *arguments, **settings):
    return subprocess.Popen(
        [*MANAGE, *map(str, arguments)],
        env=environment(home, settings),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def said_by(process, code=0):
    output, _ = process.communicate(timeout=120)
    assert process.returncode == code, output
    assert "Traceback" not in output, output
    return output


def manage(home, *arguments, code=0, **settings):
    return said_by(begin(home, *arguments, **settings), code)


def put_release(release, home):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "sumsleuth.sqlite3")) as database:
        database.executescript((RELEASES / release / "database.sql").read_text(encoding="utf-8"))


def manifest_of(backup):
    with zipfile.ZipFile(backup) as archive:
        return json.loads(archive.read("manifest.json"))


def rows_of(backup):
    """Each table's rows by column name, in an order and a spelling that no database decides."""
    tables = {}
    with zipfile.ZipFile(backup) as archive:
        for table in manifest_of(backup)["tables"]:
            lines = archive.read(f"tables/{table['name']}.jsonl").splitlines()
            values = (map(_parsed, json.loads(line)) for line in lines)
            rows = [dict(zip(table["columns"], each, strict=True)) for each in values]
            tables[table["name"]] = sorted(rows, key=lambda row: json.dumps(row, sort_keys=True))
    return tables


def altered(backup, copy, member, change):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(copy, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return copy


def _parsed(value):
    return json.loads(value) if isinstance(value, str) and value[:1] in ("{", "[") else value

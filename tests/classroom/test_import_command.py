import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.support.lists import EXPECTED, SAMPLES

MANAGE = Path(__file__).parents[2] / "manage.py"
FIRST, LATER = SAMPLES / "canvas-gradebook.csv", SAMPLES / "canvas-reimport-split-names.csv"


def test_a_dry_run_prints_json_with_no_database_or_data_folder(tmp_path):
    name = "google-classroom-grades.csv"
    command = [sys.executable, MANAGE, "import_roster", SAMPLES / name, "--dry-run", "--json"]
    environment = os.environ | {"SUMSLEUTH_HOME": str(tmp_path / "home")}
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert json.loads(done.stdout) == EXPECTED[name]
    assert b"Row 3 is left out" in done.stderr
    assert not (tmp_path / "home").exists()


def test_a_named_class_is_made_and_then_kept_up_to_date(transactional_db, teacher, capsys):
    for file in (FIRST, LATER, LATER):
        call_command("import_roster", file, "--class", "7B")
    call_command("import_roster", FIRST, "--class", "7B", "--dry-run")
    assert [line for line in capsys.readouterr().out.splitlines() if line.startswith("7B")] == [
        "7B (a new class): 7 added.",
        "7B: 1 added, 1 renamed, 1 archived.",
        "7B: nothing changed.",
    ]
    assert teacher.classes.get().current_students.get(external_id="4105").family == "Pellingham"


def test_among_several_teachers_the_owner_must_be_named(transactional_db, teacher, outsider):
    with pytest.raises(CommandError, match="--teacher"):
        call_command("import_roster", FIRST, "--class", "7B")
    call_command("import_roster", FIRST, "--class", "7B", "--teacher", "outsider")
    assert (teacher.classes.count(), outsider.classes.count()) == (0, 1)


def test_unclear_columns_are_listed_and_flags_settle_them(tmp_path, capsys):
    file = tmp_path / "list.csv"
    file.write_text("Lee,Ann\nOde,Ben")
    with pytest.raises(CommandError, match=r"(?s)--column.*B: Ann \| Ben"):
        call_command("import_roster", file, "--dry-run")
    call_command("import_roster", file, "--dry-run", "--column=a=family", "--column=B=given")
    assert capsys.readouterr().out == "Ann Lee\nBen Ode\n"


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"gone\.csv cannot be opened"):
        call_command("import_roster", tmp_path / "gone.csv", "--dry-run")

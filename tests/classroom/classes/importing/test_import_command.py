import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.support.lists import EXPECTED, SAMPLES

MANAGE = Path(__file__).parents[4] / "manage.py"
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


def test_doubtful_rows_are_named_with_their_reasons_and_a_flag_takes_them_in(tmp_path, capsys):
    file = tmp_path / "list.csv"
    file.write_text("Name,Role\nAnn Lee (IEP),Student\nBen Ode,Buddy")
    call_command("import_roster", file, "--dry-run")
    told = "Row 3 is left out, their role may not be a student’s: Ben Ode\n"
    assert capsys.readouterr() == ("Ann Lee\n", told)
    call_command("import_roster", file, "--dry-run", "--include-row", "3")
    assert capsys.readouterr() == ("Ann Lee\nBen Ode\n", "")


def test_a_long_name_is_taken_in_and_pointed_out(tmp_path, capsys):
    file = tmp_path / "list.txt"
    file.write_text("Ann Lee\nMary Jane Watson\nBen Ode")
    call_command("import_roster", file, "--dry-run")
    told = "Row 2 is taken in, but may hold a word that is not part of the name: Mary Jane Watson\n"
    assert capsys.readouterr() == ("Ann Lee\nMary Jane Watson\nBen Ode\n", told)


def test_a_list_with_no_student_is_refused(tmp_path):
    file = tmp_path / "list.csv"
    file.write_text("Name,Role\nIda Boss,Teacher")
    with pytest.raises(CommandError, match="no students"):
        call_command("import_roster", file, "--dry-run")


def test_an_id_of_another_class_is_added_only_by_its_row(transactional_db, teacher, capsys):
    for name in ("7A", "7B"):
        call_command("import_roster", FIRST, "--class", name)
    assert "A student in 7A has this id" in capsys.readouterr().err
    call_command("import_roster", FIRST, "--class", "7B", "--include-row", "4-5")
    assert teacher.classes.get(name="7B").students.count() == 2


def test_an_old_encoding_is_named_and_another_can_be_given(tmp_path, capsys):
    file = tmp_path / "list.csv"
    file.write_bytes("Łukasz Bąk\nAnn Lee".encode("cp1250"))
    call_command("import_roster", file, "--dry-run")
    assert "--encoding" in capsys.readouterr().err
    call_command("import_roster", file, "--dry-run", "--encoding", "windows-1250")
    assert capsys.readouterr() == ("Łukasz Bąk\nAnn Lee\n", "")
    with pytest.raises(CommandError, match="not a known encoding"):
        call_command("import_roster", file, "--dry-run", "--encoding", "klingon")

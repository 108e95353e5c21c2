"""Importing a list, through the pages."""

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile

from classroom.classes.actions.lists import add_students, create_class
from classroom.classes.importing.forms import MOST_EDITABLE_ROWS, Draft
from classroom.models import SchoolClass, Student
from classroom.roster.names import Name
from clients.spreadsheets import far_corners, xlsx
from tests.support.lists import SAMPLES, workbook
from tests.support.previews import Preview


@pytest.fixture
def room(teacher):
    return create_class(teacher, "7B", [])


@pytest.fixture
def upload(teachers_client, room):
    def send(content):
        file = SimpleUploadedFile("list", content.encode() if isinstance(content, str) else content)
        url = f"/teach/classes/{room.pk}/list/"
        return Preview(teachers_client, teachers_client.post(url, {"file": file}))

    return send


def sample(name):
    return (SAMPLES / name).read_bytes()


def names_in(room):
    return [student.full_label for student in room.current_students.order_by("pk")]


def test_the_preview_shows_each_change_and_only_saving_makes_it(upload, room):
    upload(sample("canvas-gradebook.csv")).save()
    before = list(room.students.values())
    preview = upload(sample("canvas-reimport-split-names.csv"))
    assert preview.listed("add") == ["Đức Anh Trịnh"]
    assert preview.listed("rename") == ["Siobhán Pellingham"]
    assert preview.listed("archive") == ["Lio Testa"]
    assert list(room.students.values()) == before

    assert "1 added, 1 renamed, 1 archived" in preview.save().text
    kept = room.students.values_list("pk", "external_id", "login_code", "namesake")
    assert {(s["id"], s["external_id"], s["login_code"], s["namesake"]) for s in before} < set(kept)
    assert "nothing to change" in upload(sample("canvas-reimport-split-names.csv")).page.text


def test_unticked_rows_are_left_as_they_are(upload, room):
    upload("Ann Lee\nBen Ode").save()
    upload("Ann Lee\nCleo Marsh\nDev Patel").save(ticked=["row-3"])
    assert names_in(room) == ["Ann Lee", "Ben Ode", "Dev Patel"]


def test_the_wrong_classs_list_archives_nobody_unless_they_are_ticked(upload, room):
    upload("Ann Lee\nBen Ode").save()
    upload("Cleo Marsh").save()
    assert names_in(room) == ["Ann Lee", "Ben Ode", "Cleo Marsh"]


def test_without_ids_the_teacher_can_say_that_a_new_name_is_an_old_student(upload, room):
    upload("Ann Lee\nBen Ode").save()
    ben = room.students.get(given="Ben")
    preview = upload("Ann Lee\nBen Marsh\nDev Patel")
    both = {"same-row-2": f"student-{ben.pk}", "same-row-3": f"student-{ben.pk}"}
    assert "marked as the same student" in preview.save(**both).text
    preview.save(**{"same-row-2": f"student-{ben.pk}"})
    assert room.current_students.get(family="Marsh").pk == ben.pk


def test_unclear_columns_are_asked_about_before_any_preview(upload, room):
    question = upload("Cognome;Nome\nLee;Ann\nOde;Ben")
    assert "Which column is which?" in question.page.text
    assert not question.page.select("[name=save]")
    answers = {"sheet0-A": "family", "sheet0-B": "given", "sheet0-skip_first_row": "on"}
    question.answer(**answers).save(**answers)
    assert names_in(room) == ["Ann Lee", "Ben Ode"]


def test_a_workbook_of_several_classes_is_asked_about(upload, room):
    question = upload(workbook({"7A": [["Name"], ["Ann Lee"]], "7B": [["Name"], ["Ben Ode"]]}))
    assert "Which sheet" in question.page.text
    question.answer(sheet="7B").save()
    assert names_in(room) == ["Ben Ode"]


def test_saving_twice_adds_nobody_twice(upload, room):
    preview = upload("Sam Fox\nSam Fox")
    preview.save()
    preview.save()
    assert names_in(room) == ["Sam Fox (1)", "Sam Fox (2)"]


def test_a_preview_that_is_out_of_date_is_shown_again_and_not_saved(upload, room):
    preview = upload("Ann Lee\nBen Ode")
    add_students(room, [Name("Ann", "Lee")])
    assert "Look this over" in preview.save().text
    assert names_in(room) == ["Ann Lee"]


def test_a_whole_school_starts_unticked_and_cannot_all_be_saved(upload, room):
    preview = upload("Ann Lee\n" * 201)
    assert preview.fields()["ticked"] == []
    assert "This makes 201" in preview.save(ticked=[f"row-{n + 1}" for n in range(201)]).text
    assert names_in(room) == []


@pytest.mark.parametrize(
    ("name", "private"),
    [("oneroster-1.1-users.csv", "do-not-store"), ("sims-style-title-rows.csv", "01/03/2015")],
)
def test_private_columns_reach_neither_the_page_nor_the_database(upload, room, name, private):
    preview = upload(sample(name))
    preview.save()
    draft = Draft.unpack(preview.fields()["draft"])
    sessions = [session.get_decoded() for session in Session.objects.all()]
    seen = f"{preview.page} {draft} {list(Student.objects.values())} {sessions}"
    assert len(names_in(room)) == 6
    assert private not in seen
    assert "school.example" not in seen


def test_a_file_makes_a_new_class_only_once_its_preview_is_saved(teachers_client):
    file = SimpleUploadedFile("7b.xlsx", sample("teacher-markbook.xlsx"))
    response = teachers_client.post("/teach/", {"name": "7B", "file": file})
    assert not SchoolClass.objects.exists()
    Preview(teachers_client, response).save()
    assert SchoolClass.objects.get(name="7B").students.get(given="Nan").external_id == "00071"


def test_a_file_that_is_no_class_list_makes_no_class(teachers_client):
    file = SimpleUploadedFile("list.csv", b"%PDF-1.7")
    assert "This is a PDF" in teachers_client.post("/teach/", {"name": "7B", "file": file}).text
    assert not SchoolClass.objects.exists()


def test_a_table_pasted_to_add_students_archives_nobody(teachers_client, room):
    add_students(room, [Name("Ann", "Lee"), Name("Cleo", "Marsh")])
    pasted = {"names": "First\tLast\nBen\tOde\nAnn\tLee"}
    Preview(
        teachers_client, teachers_client.post(f"/teach/classes/{room.pk}/students/", pasted)
    ).save()
    assert names_in(room) == ["Ann Lee", "Cleo Marsh", "Ben Ode"]


def paste(client, room, names):
    return client.post(f"/teach/classes/{room.pk}/students/", {"names": names})


def test_a_note_is_in_neither_the_page_nor_its_fields_nor_the_class(teachers_client, room):
    names = "Orla Fenwright (IEP)\nTobias Quennell - nut allergy\nNote: Orla has epilepsy"
    preview = Preview(teachers_client, paste(teachers_client, room, names))
    assert names_in(room) == []
    seen = f"{preview.form.text} {preview.form.select('input:not([type])')}"
    seen += str(Draft.unpack(preview.fields()["draft"]))
    assert not [word for word in ("IEP", "allergy", "epilepsy") if word in seen]
    preview.save()
    assert names_in(room) == ["Orla Fenwright", "Tobias Quennell"]


@pytest.mark.parametrize("again", ["De’Shawn Lee", "deshawn lee", "Lee, DeShawn", "DeShawn"])
def test_adding_students_does_not_double_one_whom_the_class_has(teachers_client, room, again):
    assert paste(teachers_client, room, "De'Shawn Lee").status_code == 302
    preview = Preview(teachers_client, paste(teachers_client, room, again))
    assert len(preview.listed("check")) == 1
    preview.save()
    assert names_in(room) == ["De'Shawn Lee"]


def test_a_second_student_of_one_name_is_added_by_a_tick(teachers_client, room):
    paste(teachers_client, room, "Sam Fox")
    Preview(teachers_client, paste(teachers_client, room, "Sam Fox")).save(ticked=["row-1"])
    assert names_in(room) == ["Sam Fox (1)", "Sam Fox (2)"]


def test_any_name_can_be_corrected_and_any_row_ticked_in(upload, room):
    preview = upload("Name,Role\nMary Jane Watson,Student\nIda Boss,Teacher\nBen Ode,Buddy")
    assert preview.listed("check") == ["Mary Jane Watson", "Ben Ode"]
    assert preview.listed("left-out") == ["Ida Boss"]
    assert not preview.fields().get("ticked")
    split = {"given-row-2": "Mary Jane", "family-row-2": "Watson"}
    preview.save(ticked=["row-2", "row-3", "row-4"], **split)
    assert sorted(room.students.values_list("given", flat=True)) == ["Ben", "Ida", "Mary Jane"]

    ben = room.students.get(given="Ben")
    upload("Mary Jane Watson\nIda Boss\nBen Ode").save(**{f"given-student-{ben.pk}": "Benny"})
    assert room.students.get(given="Benny").pk == ben.pk


@pytest.mark.parametrize("typed", ["", "Ann (IEP)", "Ann - shy", "x" * 101])
def test_a_bad_correction_saves_nothing_and_loses_no_other(upload, room, typed):
    preview = upload("Ann Lee\nBen Ode")
    again = preview.answer(save="", **{"given-row-1": typed, "given-row-2": "Benny"})
    assert names_in(room) == []
    assert [each["name"] for each in again.page.select("[aria-invalid]")] == ["given-row-1"]
    again.save(**{"given-row-1": "Anna"})
    assert names_in(room) == ["Anna Lee", "Benny Ode"]


def test_a_name_that_is_corrected_to_a_students_is_that_student(upload, room):
    upload("Ann Lee\nBen Ode").save()
    before = list(room.students.values())
    upload("Ann Lee\nBne Ode").save(**{"given-row-2": "Ben"})
    assert list(room.students.values()) == before


def test_a_leaver_is_archived_unless_their_row_is_ticked_and_a_doubt_archives_nobody(upload, room):
    upload("Ann Lee\nBen Ode\nCleo Marsh").save()
    text = "Name,Status\nAnn Lee,Active\nBen Ode,Withdrawn\nCleo Marsh,Abroad"
    preview = upload(text)
    preview.save(ticked=[*preview.fields()["ticked"], "row-3"])
    assert names_in(room) == ["Ann Lee", "Ben Ode", "Cleo Marsh"]
    upload(text).save()
    assert names_in(room) == ["Ann Lee", "Cleo Marsh"]


def test_the_teacher_says_which_namesake_gets_which_id(upload, room):
    upload("Sam Fox\nSam Fox").save()
    first, second = room.students.order_by("namesake")
    preview = upload("Name,ID\nSam Fox,71\nSam Fox,72")
    assert "Say who this is" in preview.save(ticked=["row-2"]).text
    preview.save(**{"same-row-2": f"student-{second.pk}", "same-row-3": f"student-{first.pk}"})
    ids = {student.full_label: student.external_id for student in room.current_students}
    assert ids == {"Sam Fox (1)": "72", "Sam Fox (2)": "71"}


def test_ticking_a_row_that_is_listed_twice_gives_its_id_to_only_one(upload, room):
    upload("Name,ID\nAnn Lee,71\nAnn Lee,71\nBen Ode,72").save(ticked=["row-2", "row-3"])
    assert sorted(room.students.values_list("external_id", flat=True)) == ["", "71"]


def test_an_id_in_another_of_ones_own_classes_starts_unticked(upload, teacher, outsider):
    for owner, name, external_id in [(teacher, "7A", "071"), (outsider, "Secret", "72")]:
        create_class(owner, name, [Name("Sam")]).students.update(external_id=external_id)
    preview = upload("Name,ID\nAnn Lee,71\nBen Ode,72")
    assert (preview.listed("check"), preview.listed("add")) == (["Ann Lee"], ["Ben Ode"])
    assert "A student in 7A has this id" in preview.page.text


def test_the_preview_names_an_old_encoding_and_takes_another(upload, room):
    preview = upload("Ann Lee\nIñaki Ode".encode("mac-roman"))
    assert "The file was read as" in preview.page.select_one("#encoding").text
    assert len(preview.page.select("[name=encoding]")) == 3
    preview.answer(encoding="mac-roman").save()
    assert names_in(room) == ["Ann Lee", "Iñaki Ode"]


def test_a_whole_schools_list_in_an_old_encoding_is_read_once_and_named(upload):
    preview = upload("\n".join(f"Inés{number} Peña" for number in range(1501)).encode("cp1252"))
    assert "read as Windows text" in preview.page.select_one("#encoding").text
    assert not preview.page.select("[name=encoding]")


def test_the_longest_preview_that_can_be_edited_can_be_saved(upload, room):
    add_students(room, [Name(f"Old{number}") for number in range(200)])
    preview = upload("\n".join(f"New{number}" for number in range(MOST_EDITABLE_ROWS)))
    every_row = [box["value"] for box in preview.page.select("[name=ticked]")]
    assert "This makes 220" in preview.save(ticked=every_row).text


@pytest.mark.parametrize(
    "content",
    [
        far_corners(),
        xlsx('<row><c t="s"><v>0</v></c></row>' * 99, f"<si><t>{'a' * 10**7}</t></si>"),
    ],
    ids=["far corners", "one long string in many cells"],
)
def test_a_small_file_that_asks_for_gigabytes_is_refused(upload, content):
    assert "Copy only the names" in upload(content).page.text


def test_a_file_is_refused_in_the_teachers_language(teacher, upload):
    teacher.language = "es"
    teacher.save()
    assert "un PDF" in upload(b"%PDF-1.7").page.text

"""Importing a list, through the pages."""

import pytest
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile

from classroom.actions.classes import add_students, create_class
from classroom.forms.class_lists import Draft
from classroom.models import SchoolClass, Student
from classroom.roster.names import Name
from tests.support.lists import SAMPLES, workbook


class Preview:
    """The page, and what a browser would send from it."""

    def __init__(self, client, response):
        self.client = client
        self.page = BeautifulSoup(response.text, "html.parser")
        self.form = self.page.select_one("main form")

    def listed(self, section):
        return [name.text for name in self.page.select(f"#{section} .tick > bdi")]

    def fields(self):
        inputs = self.form.select("input[type=hidden], input:not([type]), [type=radio][checked]")
        fields = {each["name"]: each["value"] for each in inputs}
        for select in self.form.select("select"):
            chosen = select.select_one("[selected]") or select.option
            fields[select["name"]] = chosen["value"]
        return fields | {
            "ticked": [box["value"] for box in self.form.select("[name=ticked][checked]")]
        }

    def send(self, **changed):
        return self.client.post(self.form["action"], self.fields() | changed, follow=True)

    def answer(self, **changed):
        return Preview(self.client, self.send(**changed))

    def save(self, **changed):
        return self.send(save="", **changed)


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
    Preview(teachers_client, teachers_client.post(f"/teach/classes/{room.pk}/", pasted)).save()
    assert names_in(room) == ["Ann Lee", "Cleo Marsh", "Ben Ode"]

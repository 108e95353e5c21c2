import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from classroom.models import SchoolClass, Student
from tests.support.school import logged_in, students_of


def test_pasted_names_become_a_class_with_a_login_card_each(teachers_client):
    fields = {"name": "Room 12", "names": "Zoë Fox\nMia Lopez\nÁlvaro de la Cruz"}
    class_url = teachers_client.post("/teach/", fields).url
    cards = BeautifulSoup(teachers_client.get(f"{class_url}cards/").text, "html.parser")
    names = [name.text for name in cards.select("[data-student] bdi")]
    assert names == ["Álvaro de la Cruz", "Mia Lopez", "Zoë Fox"]
    assert len({code.text for code in cards.select("[data-student] code")}) == 3


def test_a_list_that_is_refused_stays_in_the_form_and_stores_nothing(teachers_client):
    too_many = "\n".join(f"Student{number}" for number in range(201))
    for names, reason in [("ann@s.example", "no column of names"), (too_many, "at most 200")]:
        page = teachers_client.post("/teach/", {"name": "Room 12", "names": names}).text
        assert reason in page
        assert names in page
    assert not SchoolClass.objects.exists()
    assert not Student.objects.exists()


def test_a_new_student_leaves_the_others_codes_alone_and_is_told_apart(teachers_client, session):
    ada = students_of(session)[0]
    teachers_client.post(
        f"/teach/classes/{session.school_class_id}/students/", {"names": "Ada King"}
    )
    first, *_, last = students_of(session)
    assert (first.label, last.label, first.login_code) == ("Ada B.", "Ada K.", ada.login_code)


def test_names_stay_text_in_pages(teachers_client):
    fields = {"name": "<i>7B</i>", "names": "Ann Lee\nBen Ode\n<script>alert(1)</script>"}
    page = teachers_client.post("/teach/", fields, follow=True)
    assert "&lt;i&gt;7B" in page.text
    assert "<script>alert" not in page.text
    assert "<i>" not in page.text
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]


def save_settings(client, school_class, **fields):
    return client.post(f"/teach/classes/{school_class.pk}/settings/", fields, follow=True).text


def class_names():
    return [each.name for each in SchoolClass.objects.order_by("pk")]


def test_a_repeated_class_name_is_questioned_before_a_second_class_is_made(
    teachers_client, session
):
    fields = {"name": " room  12", "names": "Mia Lopez"}
    page = teachers_client.post("/teach/", fields).text
    assert "You already have a class named" in page
    assert "Mia Lopez" in page
    assert class_names() == ["Room 12"]
    teachers_client.post("/teach/", fields | {"repeats_name": "on"})
    assert class_names() == ["Room 12", "room 12"]


def test_a_repeated_class_name_is_questioned_without_losing_the_file(teachers_client, session):
    file = SimpleUploadedFile("list.csv", b"First name,Last name\nMia,Lopez")
    page = teachers_client.post("/teach/", {"name": "Room 12", "file": file}).text
    assert "You already have a class named" in page
    assert "Lopez" in page
    assert class_names() == ["Room 12"]


def test_another_teachers_class_name_is_no_repeat(outsider, session):
    logged_in(outsider).post("/teach/", {"name": "Room 12"})
    assert class_names() == ["Room 12", "Room 12"]


def test_a_renamed_class_keeps_its_students_cards_and_settings(teachers_client, session):
    codes = [each.login_code for each in students_of(session)]
    save_settings(teachers_client, session.school_class, language="es")
    save_settings(teachers_client, session.school_class, name=" Year  5 ")
    renamed = SchoolClass.objects.get()
    assert (renamed.name, renamed.language) == ("Year 5", "es")
    assert [each.login_code for each in students_of(session)] == codes


@pytest.mark.parametrize("name", ["", "\u200b", "x" * 81])
def test_a_class_cannot_be_renamed_to_no_name_or_too_long_a_one(teachers_client, session, name):
    assert 'id="id_name_error"' in save_settings(teachers_client, session.school_class, name=name)
    assert class_names() == ["Room 12"]


def test_renaming_to_a_repeated_name_is_questioned_once(teacher, teachers_client, session):
    other = teacher.classes.create(name="Annex")
    assert "You already have a class named" in save_settings(teachers_client, other, name="Room 12")
    assert class_names() == ["Room 12", "Annex"]
    save_settings(teachers_client, other, name="Room 12", repeats_name="on")
    assert class_names() == ["Room 12", "Room 12"]
    assert "are saved" in save_settings(teachers_client, other, name="Room 12", language="es")

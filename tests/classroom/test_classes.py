from bs4 import BeautifulSoup

from classroom.models import SchoolClass, Student
from tests.support.school import students_of


def test_pasted_names_become_a_class_with_a_login_card_each(teachers_client):
    fields = {"name": "Room 12", "names": "Zoë Fox\nLopez, Mia\nÁlvaro\nZoë Fox"}
    class_url = teachers_client.post("/teach/", fields).url
    cards = BeautifulSoup(teachers_client.get(f"{class_url}cards/").text, "html.parser")
    names = [name.text for name in cards.select("[data-student] bdi")]
    assert names == ["Álvaro", "Mia Lopez", "Zoë Fox (1)", "Zoë Fox (2)"]
    assert len({code.text for code in cards.select("[data-student] code")}) == 4


def test_a_list_that_is_refused_stays_in_the_form_and_stores_nothing(teachers_client):
    for names, reason in [("Ann, Ben, Cleo", "several names"), ("Ann\n" * 201, "at most 200")]:
        page = teachers_client.post("/teach/", {"name": "Room 12", "names": names}).text
        assert reason in page
        assert names in page
    assert not SchoolClass.objects.exists()
    assert not Student.objects.exists()


def test_a_new_student_leaves_the_others_codes_alone_and_is_told_apart(teachers_client, session):
    ada = students_of(session)[0]
    teachers_client.post(f"/teach/classes/{session.school_class_id}/", {"names": "Ada King"})
    first, *_, last = students_of(session)
    assert (first.label, last.label, first.login_code) == ("Ada B.", "Ada K.", ada.login_code)


def test_names_stay_text_in_pages(teachers_client):
    fields = {"name": "<i>7B</i>", "names": "<script>alert(1)</script>"}
    page = teachers_client.post("/teach/", fields, follow=True)
    assert "&lt;script&gt;alert(1)" in page.text
    assert "<script>alert" not in page.text
    assert "<i>" not in page.text
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]

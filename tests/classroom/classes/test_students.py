import pytest
import segno
from bs4 import BeautifulSoup
from django.urls import reverse

from classroom.classes.actions.lists import add_students, create_class
from classroom.models import ExtraTime, Student
from classroom.roster.names import Name
from tests.support.games import mystic
from tests.support.school import set_table, students_of


@pytest.fixture
def post(teachers_client):
    def send(route, key, **fields):
        return teachers_client.post(reverse(route, args=[key]), fields, follow=True).text

    return send


def fresh(student):
    return Student.objects.get(pk=student.pk)


def cards(response):
    return BeautifulSoup(response.text, "html.parser").select("[data-student]")


def test_a_class_can_start_with_no_students(teachers_client):
    page = teachers_client.post("/teach/", {"name": "7B", "names": " \n"}, follow=True)
    assert "Import your list or type some names" in page.text


def test_added_students_come_back_in_order_with_their_labels(session):
    added = add_students(session.school_class, [Name("Zed"), Name("Ada", "King")])
    assert [student.label for student in added] == ["Zed", "Ada K."]


def test_renaming_keeps_the_code_and_changes_the_labels_that_it_must(post, session):
    ada, ben, *_ = students_of(session)
    post("student", ben.pk, given=" Ada ", family="King", extra_time=ExtraTime.NONE)
    assert (fresh(ada).label, fresh(ben).label) == ("Ada B.", "Ada K.")
    assert fresh(ben).login_code == ben.login_code


def test_extra_time_is_set_and_keeping_apart_holds_both_ways(post, session):
    ada, ben, *_ = students_of(session)
    post("student", ada.pk, given="Ada", extra_time=ExtraTime.UNTIMED, kept_apart_from=[ben.pk])
    assert fresh(ada).extra_time == ExtraTime.UNTIMED
    assert list(ben.kept_apart_from.all()) == [ada]


def test_two_classmates_cannot_be_given_one_id(post, session):
    ada, ben, *_ = students_of(session)
    post("student", ada.pk, given="Ada", external_id="7", extra_time=100)
    page = post("student", ben.pk, given="Benny", external_id="7", extra_time=100)
    assert "already has the school id 7" in page
    assert fresh(ben).given == "Ben"


def test_an_archived_student_has_no_card_until_they_are_restored(post, session, teachers_client):
    ada, ben, *_ = students_of(session)
    url = reverse("login-cards", args=[session.school_class_id])
    post("archive-students", session.school_class_id, student=[ada.pk, ben.pk])
    assert len(cards(teachers_client.get(url))) == 3
    post("restore-student", ada.pk)
    assert cards(teachers_client.get(url))[0].code.text == ada.spaced_login_code


def test_moved_students_take_their_seats_and_codes_and_are_told_apart(post, session, teacher):
    ada, ben, cleo, *_ = students_of(session)
    table = set_table(session, mystic([1], [2]))
    ada.kept_apart_from.set([ben, cleo])
    other = create_class(teacher, "7C", [Name("Ada", "King")])
    post("move-students", session.school_class_id, student=[ada.pk, ben.pk], target=other.pk)
    assert {student.label for student in other.students.all()} == {"Ada B.", "Ada K.", "Ben"}
    assert other.students.get(login_code=ada.login_code).seats.get().table == table
    assert list(ada.kept_apart_from.all()) == [ben]


def test_a_move_that_would_double_an_id_moves_nobody(post, session, teacher):
    ada, ben, *_ = students_of(session)
    other = create_class(teacher, "7C", [Name("Ben", "Okafor")])
    Student.objects.filter(given="Ben").update(external_id="7")
    page = post("move-students", ada.school_class_id, student=[ada.pk, ben.pk], target=other.pk)
    assert "already has the school id 7" in page
    assert other.students.count() == 1


def test_nobody_moves_to_or_from_another_teachers_class(post, session, outsider):
    theirs = create_class(outsider, "7C", [Name("Zed")])
    ada, zed = students_of(session)[0], theirs.students.get()
    post("move-students", session.school_class_id, student=[ada.pk], target=theirs.pk)
    post("archive-students", session.school_class_id, student=[zed.pk])
    assert list(theirs.current_students) == [zed]


def test_a_reissued_code_replaces_one_card_only(teachers_client, session):
    ada, ben, *_ = students_of(session)
    [card] = cards(teachers_client.post(reverse("reissue-code", args=[ada.pk]), follow=True))
    assert card.code.text == fresh(ada).spaced_login_code != ada.spaced_login_code
    assert fresh(ben).login_code == ben.login_code


def test_a_cards_qr_code_leads_to_the_fixed_address_and_without_one_the_page_warns(
    teachers_client, session, settings
):
    ada = students_of(session)[0]
    url = reverse("login-card", args=[ada.pk])
    assert "needs a fixed address" in teachers_client.get(url).text
    settings.PUBLIC_URL = "https://games.school.example"
    page = teachers_client.get(url).text
    qr_code = segno.make_qr(f"https://games.school.example/#card={ada.login_code}", error="m")
    assert qr_code.svg_inline(omitsize=True, light="#fff", title="QR code to sign in") in page
    assert "needs a fixed address" not in page


@pytest.mark.parametrize("family", ["Okafor (IEP)", "Okafor - shy", "Okafor ADHD", "b@s.example"])
def test_a_note_cannot_be_typed_into_a_name(post, session, family):
    ben = students_of(session)[1]
    page = post("student", ben.pk, given="Ben", family=family, extra_time=ExtraTime.NONE)
    assert "Give only the name" in page
    assert fresh(ben).family == "Okafor"

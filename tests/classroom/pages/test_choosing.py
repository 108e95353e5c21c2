"""Who reads which language."""

import pytest
from django.template import Context, Template
from django.test import Client
from django.urls import reverse
from django.utils import translation

from classroom.models import SchoolClass
from tests.support.games import mystic
from tests.support.room import soup, words
from tests.support.school import logged_in, set_table, students_of


def language_of(response):
    return soup(response).html["lang"]


def spanish_browser():
    return Client(headers={"accept-language": "es-419,es;q=0.9,en;q=0.8"})


@pytest.fixture
def spanish_room(room):
    room.post("class-settings", room.session.school_class_id, language="es")
    return room


@pytest.mark.parametrize("url", ["/", "/teach/login/", "/check/", "/no-such-page/"])
def test_a_stranger_reads_their_browsers_language(url, db):
    assert language_of(spanish_browser().get(url)) == "es"
    assert language_of(Client(headers={"accept-language": "fr"}).get(url)) == "en"


def test_a_teachers_choice_outranks_their_browser_until_they_clear_it(teacher):
    browser = spanish_browser()
    browser.force_login(teacher)
    for language, heading in [("en", "Your account"), ("xx", "Your account"), ("", "Su cuenta")]:
        page = browser.post(reverse("own-language"), {"language": language}, follow=True)
        assert words(soup(page).h1) == heading


def test_a_new_class_starts_in_its_teachers_language(teachers_client):
    teachers_client.post(reverse("own-language"), {"language": "es"})
    teachers_client.post(reverse("classes"), {"name": "Sexto"})
    assert SchoolClass.objects.get().language == "es"


def test_the_class_reads_its_language_and_its_teacher_their_own(spanish_room):
    room, stranger = spanish_room, Client()
    join = reverse("join", args=[room.session.join_code])
    assert language_of(stranger.get(join)) == "es"
    assert language_of(stranger.post(join, {"name": "Zoe"}, follow=True)) == "es"
    assert language_of(room.try_card(room.students[0])) == "es"
    assert "Escribe el código de tu tarjeta" in words(room.page("projector-room"))
    assert words(room.page().h1) == "Class session"


def test_each_card_is_in_its_students_language(spanish_room):
    room, ada = spanish_room, spanish_room.students[0]
    room.post("student", ada.pk, given="Ada", extra_time=100, language="en")
    room.post("student", ada.pk, given="Ada", extra_time=150)
    cards = soup(room.teacher.get(reverse("login-cards", args=[ada.school_class_id])))
    captions = [words(each) for each in cards.select(".card-sheet small[lang]")]
    assert captions == ["My Sumsleuth code", *["Mi código de Sumsleuth"] * 4]


def test_a_switch_stays_with_the_student_and_not_with_the_device(room):
    ada, ben = room.students[:2]
    (device,) = room.arrive([ada])
    switch = soup(device.get("/play/")).select_one(".language-switch")
    page = device.post(switch["action"], {"language": switch.button["value"]}, follow=True)
    assert language_of(page) == "es"
    assert language_of(device.post(reverse("sign-out"), follow=True)) == "en"
    assert language_of(room.try_card(ben, device)) == "en"
    assert language_of(room.try_card(ada)) == "es"


def test_a_student_who_switches_back_follows_the_class_again(room):
    (device,) = room.arrive(room.students[:1])
    for language in ("es", "en", "xx"):
        page = device.post(reverse("switch-language"), {"language": language}, follow=True)
    assert language_of(page) == "en"
    room.post("class-settings", room.session.school_class_id, language="es")
    assert language_of(device.get("/play/")) == "es"


def test_a_pick_on_the_first_page_becomes_the_students_own(room):
    device = Client()
    action = soup(device.get("/?language=es")).select_one("#first-code")["action"]
    join = device.post(action, {"code": room.session.join_code}).url
    assert language_of(device.get(join)) == "es"
    assert language_of(device.get("/")) == "en"
    device.post(join, {"code": room.students[0].login_code})
    assert language_of(room.try_card(room.students[0])) == "es"


def test_a_pick_waits_at_the_door_with_its_student(room):
    device = Client()
    door = device.post(f"/join/{room.session.join_code}/?language=es", {"name": "Ada"}).url
    assert language_of(device.get(door)) == "es"
    room.press("answer-join-requests", admit_matches="", knock=room.session.join_requests.get().pk)
    assert language_of(device.get(door, follow=True)) == "es"
    assert [each.language for each in students_of(room.session)] == ["es", "", "", "", ""]


def test_a_student_and_a_teacher_on_one_browser_each_keep_their_language(spanish_room, teacher):
    browser = logged_in(teacher)
    browser.post(reverse("own-language"), {"language": "en"})
    spanish_room.try_card(spanish_room.students[0], browser)
    refusal = browser.post(reverse("add-partner"), {"code": "wrong"}).json()["message"]
    assert refusal.startswith("Ese código no es de esta clase.")
    assert language_of(browser.get("/teach/")) == "en"


def test_one_table_speaks_to_each_seat_in_its_language(site, session):
    table = set_table(session, mystic([1], [2], [3]), computers=[2])
    session.school_class.students.filter(given="Ben").update(language="es")
    told = []
    for socket in site.sit_down(table):
        refusal = socket.ask(socket.envelope({}) | {"table": 0})
        told.append((socket.latest["players"][2], refusal["message"]))
    assert told == [
        ("Computer", "You do not have a seat at that table."),
        ("Computadora", "No tienes un lugar en esa mesa."),
    ]


def test_spanish_keeps_the_decimal_point_that_markup_needs():
    with translation.override("es"):
        shown = Template("{{ n }} {{ n|floatformat:1 }}").render(Context({"n": 12345.5}))
    assert shown == "12345.5 12345.5"


def test_a_right_to_left_name_is_isolated_in_messages_and_titles(room):
    ada = room.students[0]
    told = room.post("student", ada.pk, given="نور", extra_time=100)
    assert told == "\u2068نور\u2069 is saved."
    assert room.page("attendee", ada.pk).title.text.startswith("\u2068نور\u2069")


def test_the_cached_part_of_the_play_page_keeps_neither_a_language_nor_a_name(room, settings):
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    adas, bens = room.arrive(room.students[:2])
    in_english = bens.get("/play/").text
    in_spanish = adas.post(reverse("switch-language"), {"language": "es"}, follow=True).text
    assert ("You won!" in in_english, "You won!" in in_spanish) == (True, False)
    assert ("Ada" in in_english, "Ada" in in_spanish) == (False, True)

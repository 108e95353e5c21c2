"""The classroom's pages, in Spanish, whose words are the longer ones."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from classroom.models import SchoolClass
from tests.browser.axe import assert_accessible
from tests.browser.logins import signed_in
from tests.browser.people import PHONE, Devices
from tests.browser.student_page import SMALL_TARGETS
from tests.support.pages import busy_room, open_pages, pages_with_boards, teacher_pages
from tests.support.room import Room
from tests.support.school import make_session

pytestmark = pytest.mark.slow


class School:
    """Everything that needs the database, which is out of reach once the browser runs."""

    def __init__(self, teacher):
        self.room = busy_room(teacher)
        lobby = Room(make_session(teacher))
        lobby.arrive(lobby.students[:2])
        kept = busy_room(teacher)
        kept.press("suspend")
        self.room.post("own-language", language="es")
        SchoolClass.objects.update(language="es")
        self.class_id = self.room.session.school_class_id
        self.join_url = reverse("join", args=[self.room.session.join_code])
        self.open_urls = open_pages(self.room)
        self.board_urls = pages_with_boards(self.room)
        self.teacher_urls = [
            *teacher_pages(self.room),
            *(each.url for each in (lobby, kept)),
            reverse("projector", args=[lobby.session.pk]),
            reverse("class", args=[kept.session.school_class_id]),
            reverse("choose-game", args=[kept.session.school_class_id, "mystic"]),
        ]


@pytest.fixture
def school(site, teacher):
    return School(teacher)


def check(page):
    page.locator("details").evaluate_all("all => all.forEach((each) => (each.open = true))")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url
    assert page.evaluate(SMALL_TARGETS) == [], page.url


def test_every_page_is_accessible_and_fits_a_phone(site, school, browser):
    devices = Devices(browser, site)
    page = signed_in(devices.new_page(PHONE), site, school.room.teacher)
    for url in school.teacher_urls:
        page.goto(url)
        check(page)
    for url in school.board_urls:
        page.goto(url)
        expect(page.locator(".board")).to_be_visible()
        check(page)
    page.goto(reverse("upload-list", args=[school.class_id]))
    page.get_by_label("Estudiantes").fill("Nombre,Apellidos\nAda,Byron\nZed,Lux\nGus,Roy")
    page.get_by_role("button", name="Mostrar la vista previa").click()
    expect(page.locator("#archive")).to_be_visible()
    check(page)
    page.goto(reverse("account"))
    page.get_by_role("button", name="Crear un enlace").click()
    expect(page.locator("[data-part=link]")).to_be_visible()
    check(page)

    stranger = devices.new_page(PHONE)
    stranger.set_extra_http_headers({"Accept-Language": "es"})
    for url in school.open_urls:
        stranger.goto(url)
        check(stranger)
    stranger.goto(school.join_url)
    stranger.get_by_role("button", name="English").click()
    stranger.get_by_label("Type your first name").fill("Zoe")
    stranger.get_by_role("button", name="Ask to come in").click()
    expect(stranger.get_by_text("Your teacher will let you in")).to_be_visible()
    check(stranger)

    # An open play page follows its student's switch, and then the teacher's.
    student = signed_in(devices.new_page(PHONE), site, school.room.devices[0])
    student.goto("/play/")
    expect(student.locator("[data-part=table-number]")).to_be_visible()
    assert student.locator(".masthead").bounding_box()["height"] < 60
    student.get_by_role("button", name="English").click()
    expect(student.locator("html")).to_have_attribute("lang", "en")
    page.goto(reverse("student", args=[school.room.students[0].pk]))
    page.get_by_label("Idioma").select_option("es")
    page.get_by_role("button", name="Guardar").click()
    expect(student.locator("html")).to_have_attribute("lang", "es")
    assert [each for each in devices.problems if "404 (Not Found)" not in each] == []

"""The projector, as the back of the room sees it."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.browser.logins import signed_in
from tests.browser.people import Devices
from tests.support.room import Room
from tests.support.school import make_session

pytestmark = pytest.mark.slow
SCREENS = [{"width": 1280, "height": 720}, {"width": 1920, "height": 1080}]
FIRST_NAMES = [
    "Maximiliano",
    "Bo",
    "Oluwadamilola",
    "Anne-Marie",
    "Christopher",
    "Zoë",
    "Venkatanarasimha",
]
NAMES = [
    f"{given} {family}"
    for family in ["Wolfeschlegel", "Fox", "Featherstonehaugh", "Ng", "Núñez", "Roy"]
    for given in FIRST_NAMES
]
# Each word that is on two lines, or is cut off.
BROKEN_WORDS = """() => [...document.querySelectorAll("li bdi")].flatMap((name) =>
    [...name.textContent.matchAll(/\\p{L}+/gu)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(name.firstChild, index);
        range.setEnd(name.firstChild, index + word.length);
        return range.getClientRects().length > 1 || name.scrollWidth > name.clientWidth;
    }).map(([word]) => word))"""


def sign_everyone_in(session):
    """Without devices, which would take ten times as long."""
    for student in session.school_class.students.all():
        session.attendances.create(student=student)
        session.sign_ins.create(student=student, online_until=timezone.now() + timedelta(hours=1))


@pytest.fixture
def lessons(site, teacher):
    """Each class's size, a logged-in teacher, and its projector before and after seating."""
    found = []
    for size in (2, 8, 30, 40):
        for is_seated in (False, True):
            room = Room(make_session(teacher, NAMES[:size], minutes=45, seats_itself=False))
            sign_everyone_in(room.session)
            if is_seated:
                room.press("seat-students")
            found.append((size, room.teacher, reverse("projector", args=[room.session.pk])))
    return found


def test_every_name_is_whole_on_the_screen_and_as_large_as_there_is_room_for(
    site, lessons, browser
):
    devices = Devices(browser, site)
    for screen in SCREENS:
        page = devices.new_page(screen)
        for size, teacher, url in lessons:
            signed_in(page, site, teacher).goto(url)
            names = page.locator("li bdi")
            assert names.count() == size
            assert page.evaluate(BROKEN_WORDS) == []
            assert page.evaluate("document.documentElement.scrollHeight") <= screen["height"]
            letters = names.first.evaluate("name => parseFloat(getComputedStyle(name).fontSize)")
            assert letters >= screen["height"] / (25 if size <= 8 else 52), (screen, size)
    assert devices.problems == []

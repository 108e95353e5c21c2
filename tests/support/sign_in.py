"""School sign-in as its users go through it, with the strict provider behind it."""

import io
import zipfile

from django.test import Client
from django.urls import reverse

from classroom import access
from classroom.models import Teacher
from tests.support.provider import CLIENT_ID, CLIENT_SECRET, DOMAIN
from tests.support.room import soup, words
from tests.support.school import logged_in

PASSWORD = "compass and ruler"


def said(response):
    return words(soup(response).main)


def unzipped(response):
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    return "".join(archive.read(name).decode() for name in archive.namelist())


def signed_in_on(device):
    current = access.sign_in(device.session)
    return current and current.student


def teacher_on(device):
    user = device.get(reverse("login")).wsgi_request.user
    return user if user.is_authenticated else None


def submit(response, **fields):
    """Send the first form of a student's page, with its ticket."""
    form = soup(response).main.form
    ticket = form.select_one("[name=ticket]")["value"]
    return response.client.post(form["action"], {"ticket": ticket, **fields})


def with_password(teacher):
    teacher.set_password(PASSWORD)
    teacher.save()
    return logged_in(teacher)


class SchoolSignIn:
    def __init__(self, provider):
        self.provider = provider
        self.administrator = Teacher.objects.create(username="principal", is_administrator=True)
        self.office = with_password(self.administrator)

    def save(self, kind="other", **changes):
        fields = {"client_id": CLIENT_ID, "client_secret": CLIENT_SECRET, "school_values": DOMAIN}
        fields |= {"issuer": self.provider.issuer, "school_claim": "hd"}
        url = reverse("sign-in-settings", args=[kind])
        return self.office.post(url, fields | changes, follow=True)

    def test(self):
        return self.go(self.office.post(reverse("test-sign-in")), "principal-7")

    def press(self, route):
        return self.office.post(reverse(route), {"next": reverse("school-sign-in")}, follow=True)

    def turn_on(self, kind="other", **changes):
        self.save(kind, **changes)
        assert "The test passed" in said(page := self.test()), said(page)
        assert "It is on." in said(self.press("turn-sign-in-on"))
        return self

    def way_back(self, leaving, subject):
        return self.provider.authorize(soup(leaving).select_one("#to-provider")["href"], subject)

    def go(self, leaving, subject):
        """To the provider and back, unless the page says that it cannot be reached."""
        if not soup(leaving).select_one("#to-provider"):
            return leaving
        return leaving.client.get(self.way_back(leaving, subject))

    def leave(self, device=None, page="/"):
        """Tap the button on a student's first page."""
        device = device or Client()
        form = soup(device.get(page, follow=True)).select_one("[action^='/sign-in/student/']")
        return device.post(form["action"])

    def as_student(self, subject, device=None, page="/"):
        return self.go(self.leave(device, page), subject)

    def link_student(self, student, subject):
        """Gives the device on which they are now signed in."""
        entered = submit(self.as_student(subject), code=student.login_code)
        assert entered.url == "/play/"
        return entered.client

    def as_teacher(self, subject, device=None, **fields):
        return self.go((device or Client()).post(reverse("teacher-to-provider"), fields), subject)

    def link_teacher(self, teacher, subject):
        leaving = with_password(teacher).post(
            reverse("link-school-account"), {"password": PASSWORD}
        )
        return self.go(leaving, subject)

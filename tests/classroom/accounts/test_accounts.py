from datetime import timedelta
from io import StringIO

import pytest
from django.core import signing
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from classroom.accounts.actions import invite_teacher
from classroom.demo import school
from classroom.models import Invitation, Teacher

pytestmark = pytest.mark.django_db
PASSWORD = "chalk and protractor"


def sign_up(token, username="Rivera", password=PASSWORD):
    fields = {"username": username, "password1": password, "password2": password}
    return Client().post(f"/teach/welcome/{token}/", fields, follow=True)


def test_the_first_link_makes_one_account_and_voids_those_of_earlier_starts():
    earlier, token = invite_teacher(), invite_teacher()
    assert "Your classes" in sign_up(token).text
    assert sign_up(token, "prankster").status_code == 404
    assert sign_up(earlier, "prankster").status_code == 404
    assert Teacher.objects.count() == 1


def test_a_guessed_or_old_link_makes_no_account():
    token = invite_teacher()
    assert sign_up(token[:-1]).status_code == 404
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert sign_up(token).status_code == 404
    assert not Teacher.objects.exists()


def test_a_weak_password_or_a_taken_name_does_not_use_up_the_link(teacher):
    token = invite_teacher()
    assert "too common" in sign_up(token, password="password").text
    assert "already exists" in sign_up(token, username="OWNER").text
    assert "Your classes" in sign_up(token).text


def test_a_teacher_logs_in_whatever_the_case_of_their_username(client):
    sign_up(invite_teacher())
    assert client.post("/teach/login/", {"username": "rivera", "password": "no"}).status_code == 200
    assert (
        client.post("/teach/login/", {"username": "RIVERA ", "password": PASSWORD}).url == "/teach/"
    )


@pytest.mark.django_db(transaction=True)
def test_the_invite_command_prints_a_link_for_a_colleague(teacher):
    output = StringIO()
    call_command("invite_teacher", stdout=output)
    assert "Your classes" in sign_up(output.getvalue().split("/")[-2]).text


def test_the_demos_way_in_does_not_exist_at_a_real_school(client, teacher, settings):
    url = f"/teach/demo/{signing.dumps(teacher.pk, salt=school.SALT)}/"
    assert client.get(url).status_code == 404
    settings.IS_DEMO = True
    assert client.get("/teach/demo/1/").status_code == 404
    assert client.get(url).url == "/teach/"


@pytest.mark.parametrize(
    ("page", "back_at"),
    [
        ("http://testserver/teach/account/", "/teach/account/"),
        ("https://stranger.example/", "/teach/"),
    ],
)
def test_a_button_pressed_after_the_login_expired_leads_back_to_its_page(
    client, teacher, page, back_at
):
    teacher.set_password("compass and ruler")
    teacher.save()
    login = client.post("/teach/account/invite/", HTTP_REFERER=page)
    fields = {"username": teacher.username, "password": "compass and ruler"}
    after = client.post(login.url, fields, follow=True)
    assert (after.status_code, after.request["PATH_INFO"]) == (200, back_at)

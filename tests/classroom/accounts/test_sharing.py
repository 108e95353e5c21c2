"""Inviting colleagues, and teaching a class together."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.support.laptop import WIFI
from tests.support.school import logged_in, make_session

PASSWORD = "chalk and protractor"


@pytest.fixture
def sharing(session):
    return reverse("sharing", args=[session.school_class_id])


def link_in(response):
    return re.search(r"/teach/welcome/[\w-]+/", response.text)[0]


def sign_up(link, username="newcomer"):
    fields = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
    return Client().post(link, fields, follow=True)


def has_the_class(teacher):
    return "Room 12" in logged_in(teacher).get("/teach/").text


def test_an_invited_colleague_gets_one_account_and_none_of_the_classes(teachers_client, session):
    link = link_in(teachers_client.post("/teach/account/invite/"))
    first_page = sign_up(link).text
    assert "Your classes" in first_page
    assert "Room 12" not in first_page
    assert sign_up(link, "prankster").status_code == 404


def test_a_link_made_at_localhost_has_an_address_that_colleagues_reach(teachers_client, laptop):
    page = teachers_client.post("/teach/account/invite/", HTTP_HOST="localhost:8000").text
    assert f"http://{WIFI}:8000/teach/welcome/" in page
    assert "only on this computer" not in page


def test_a_link_that_no_colleague_can_reach_says_so(teachers_client, laptop):
    laptop.start("127.0.0.1")
    page = teachers_client.post("/teach/account/invite/", HTTP_HOST="localhost:8000").text
    assert "only on this computer" in page


def test_canceling_links_leaves_those_of_a_class_and_of_others(teachers_client, outsider, sharing):
    own = link_in(teachers_client.post("/teach/account/invite/"))
    to_class = link_in(teachers_client.post(f"{sharing}invite/"))
    anothers = link_in(logged_in(outsider).post("/teach/account/invite/"))
    assert "1 link has not been used" in teachers_client.get("/teach/account/").text

    teachers_client.post("/teach/account/cancel-links/")
    assert [Client().get(link).status_code for link in (own, to_class, anothers)] == [404, 200, 200]
    teachers_client.post(f"{sharing}cancel-links/")
    assert Client().get(to_class).status_code == 404


def test_the_owner_shares_a_class_by_username_and_takes_it_back(teachers_client, outsider, sharing):
    teachers_client.post(f"{sharing}add/", {"colleague": " Outsider"})
    assert has_the_class(outsider)
    teachers_client.post(f"{sharing}remove/{outsider.pk}/")
    assert not has_the_class(outsider)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("nobody", "No teacher has that username"),
        ("owner", "owner already teaches this class"),
        ("co-teacher", "co-teacher already teaches this class"),
        ("", "This field is required"),
        ("a\0b", "Null characters"),
    ],
)
def test_a_name_that_cannot_be_added_is_explained(
    teachers_client, co_teacher, sharing, typed, answer
):
    assert answer in teachers_client.post(f"{sharing}add/", {"colleague": typed}).text


def test_a_co_teacher_can_leave_but_the_owner_cannot(teacher, co_teacher, sharing):
    assert "You have left" in logged_in(co_teacher).post(f"{sharing}leave/", follow=True).text
    assert "cannot leave" in logged_in(teacher).post(f"{sharing}leave/", follow=True).text
    assert not has_the_class(co_teacher)
    assert has_the_class(teacher)


def test_sharing_one_class_shares_no_other(teacher, co_teacher):
    other = make_session(teacher).school_class
    assert logged_in(co_teacher).get(reverse("class", args=[other.pk])).status_code == 404


def test_one_link_gives_a_newcomer_an_account_and_the_class(teachers_client, sharing):
    link = link_in(teachers_client.post(f"{sharing}invite/"))
    assert "Room 12" in sign_up(link).text
    assert "newcomer" in teachers_client.get(sharing).text


def test_a_colleague_with_an_account_takes_a_class_link_once(teachers_client, outsider, sharing):
    link = link_in(teachers_client.post(f"{sharing}invite/"))
    client = logged_in(outsider)
    assert "Add Room 12 to my classes" in client.get(link).text
    client.post(f"{link}accept/")
    assert has_the_class(outsider)
    assert sign_up(link).status_code == 404


def test_an_owner_who_tries_their_own_link_does_not_use_it_up(teachers_client, sharing):
    link = link_in(teachers_client.post(f"{sharing}invite/"))
    assert "your own link" in teachers_client.get(link).text
    assert "already teaches" in teachers_client.post(f"{link}accept/", follow=True).text
    assert "Room 12" in sign_up(link).text

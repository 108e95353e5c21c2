"""What Django is told of a request, and what a slow page does to the others."""

import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.contrib.auth.decorators import login_not_required
from django.http import JsonResponse
from django.urls import path

from classroom.server import django_pages
from clients.student import PATIENCE_SECONDS

pytestmark = pytest.mark.urls(__name__)

have_begun = threading.Semaphore(0)
may_finish = threading.Event()


def echo(request, word):
    seen = {"word": word, "query": request.GET["q"], "cookies": request.COOKIES}
    response = JsonResponse(seen | {"forwarded": request.headers["X-Forwarded-Host"]})
    response.set_cookie("first", "1")
    response.set_cookie("second", "2")
    return response


def slow(request):
    have_begun.release()
    return JsonResponse({"finished": may_finish.wait(PATIENCE_SECONDS)})


urlpatterns = [
    path("echo/<word>/", login_not_required(echo)),
    path("teach/slow/", login_not_required(slow)),
    path("slow/", login_not_required(slow)),
    path("sign-in/slow/", login_not_required(slow)),
    path("teach/echo/<word>/", login_not_required(echo)),
    path("play/echo/<word>/", login_not_required(echo)),
]


@pytest.fixture(autouse=True)
def slow_pages_are_held():
    may_finish.clear()


def get(site, url, **more):
    return httpx.get(site.url + url, trust_env=False, timeout=PATIENCE_SECONDS, **more)


def test_accents_and_repeated_headers_arrive_whole_and_look_alike_headers_not_at_all(site):
    headers = [("Cookie", "a=1"), ("Cookie", "b=2")]
    headers += [("X-Forwarded-Host", "proxy"), ("X_Forwarded_Host", "client")]
    answer = get(site, "/echo/Peña/?q=¿qué?", headers=headers)
    assert answer.json() == {
        "word": "Peña",
        "query": "¿qué?",
        "cookies": {"a": "1", "b": "2"},
        "forwarded": "proxy",
    }
    assert dict(answer.cookies) == {"first": "1", "second": "2"}


def test_pages_that_wait_for_something_give_up_their_turn(site):
    count = 3
    with ThreadPoolExecutor(count) as threads:
        answers = [threads.submit(get, site, "/slow/") for _ in range(count)]
        all_began = all(have_begun.acquire(timeout=PATIENCE_SECONDS / 2) for _ in answers)
        may_finish.set()
    assert all_began
    assert [each.result().json() for each in answers] == [{"finished": True}] * count


@pytest.mark.parametrize("area", ["teach", "play"])
def test_teachers_and_players_do_not_wait_behind_someone_who_is_signing_in(site, monkeypatch, area):
    monkeypatch.setattr(django_pages, "TURN_SECONDS", 2 * PATIENCE_SECONDS)
    with ThreadPoolExecutor(1) as threads:
        newcomers = threads.submit(get, site, "/slow/")
        assert have_begun.acquire(timeout=PATIENCE_SECONDS)
        theirs = get(site, f"/{area}/echo/help/?q=", headers={"X-Forwarded-Host": "proxy"})
        may_finish.set()
    assert theirs.json()["word"] == "help"
    assert newcomers.result().json() == {"finished": True}


def test_a_card_does_not_wait_behind_someone_who_waits_for_the_schools_provider(site, monkeypatch):
    monkeypatch.setattr(django_pages, "TURN_SECONDS", 2 * PATIENCE_SECONDS)
    with ThreadPoolExecutor(1) as threads:
        by_account = threads.submit(get, site, "/sign-in/slow/")
        assert have_begun.acquire(timeout=PATIENCE_SECONDS)
        by_card = get(site, "/echo/help/?q=", headers={"X-Forwarded-Host": "proxy"})
        may_finish.set()
    assert by_card.json()["word"] == "help"
    assert by_account.result().json() == {"finished": True}


def test_a_button_does_not_wait_behind_a_page_that_refreshes_itself(site, monkeypatch):
    monkeypatch.setattr(django_pages, "TURN_SECONDS", 2 * PATIENCE_SECONDS)
    with ThreadPoolExecutor(1) as threads:
        refresh = threads.submit(get, site, "/teach/slow/", headers={"Live-Region": "frame"})
        assert have_begun.acquire(timeout=PATIENCE_SECONDS)
        button = get(site, "/teach/echo/help/?q=", headers={"X-Forwarded-Host": "proxy"})
        may_finish.set()
    assert button.json()["word"] == "help"
    assert refresh.result().json() == {"finished": True}

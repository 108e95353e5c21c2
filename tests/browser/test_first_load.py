"""What a student's device fetches, counted on the wire."""

import re

import httpx
import pytest

from classroom.project.static_files import static_url
from tests.browser.people import PHONE, Devices
from tests.browser.student_page import StudentPage
from tests.support.games import mystic
from tests.support.school import set_table, students_of

MOST_BYTES = 150_000


@pytest.fixture
def seated_card(site, session):
    set_table(session, mystic(*[range(16)] * 4))
    return session.join_code, students_of(session)[0].login_code


@pytest.mark.slow
def test_a_students_first_load_is_under_150_kb(site, seated_card, browser):
    student = StudentPage(Devices(browser, site).new_page(PHONE), "Ada")
    sizes = []
    network = student.page.context.new_cdp_session(student.page)
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived",
        lambda event: sizes.append(len(event["response"]["payloadData"])),
    )
    network.send("Network.enable")

    student.join(*seated_card)
    student.part("palette").wait_for()
    student.page.wait_for_load_state("networkidle")
    print(f"{sum(sizes):,} bytes in {len(sizes)} answers")
    assert MOST_BYTES / 10 < sum(sizes) < MOST_BYTES


def test_a_pages_files_are_kept_by_the_browser_until_any_file_changes(site, tmp_path):
    with httpx.Client(base_url=site.url, trust_env=False) as client:
        address = re.findall(r'href="(/static/[^"]+css)"', client.get("/").text)[0]
        assert "immutable" in client.get(address).headers["cache-control"]
        outdated = client.get(f"/static/{'0' * 16}/site/dom.js")
        assert (outdated.status_code, outdated.headers["cache-control"]) == (200, "no-cache")
    for release, script in {"a": "1", "b": "1", "c": "2"}.items():
        (tmp_path / release).mkdir()
        (tmp_path / release / "page.js").write_text(script)
    assert static_url(tmp_path / "a") == static_url(tmp_path / "b") != static_url(tmp_path / "c")


def test_a_file_without_a_fingerprint_is_checked_each_time_and_sent_again_if_it_differs(site):
    with httpx.Client(base_url=f"{site.url}/static/", trust_env=False) as client:
        first = client.get("site/dom.js")
        assert first.headers["cache-control"] == "no-cache"
        assert first.headers["content-encoding"] == "gzip"
        assert client.get("site/dom.js", headers={"accept-encoding": ""}).text == first.text

        has_copy = {"if-none-match": first.headers["etag"]}
        assert client.get("site/dom.js", headers=has_copy).status_code == 304
        assert client.get("site/words.js", headers=has_copy).status_code == 200
        assert client.get("site/missing.js").status_code == 404

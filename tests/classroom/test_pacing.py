"""Pages that refresh themselves get only the time that play leaves over."""

import heapq

import pytest
from django.test import Client

from classroom.pacing import BUSIEST, IDLE_CORES, LEAST_SHARE, Bookings, Reading

COST = 0.02
USUAL_WAIT = 0.7


def share_taken(pages, play_share, other_cores):
    """Of a core, in the second half of ten simulated minutes. The other cores are idle."""
    bookings = Bookings(Reading(0, 0, 0))
    due = [number / 10 for number in range(pages)]
    spent = late = 0
    while (now := heapq.heappop(due)) < 600:
        spent += COST
        late += COST * (now > 300)
        used = play_share * now + spent
        wait = bookings.wait_after(COST, Reading(now, used, other_cores * now + now - used))
        heapq.heappush(due, now + max(wait, USUAL_WAIT))
    return late / 300


@pytest.mark.parametrize(
    ("pages", "play_share", "other_cores", "expected"),
    [
        (3, 0.1, 1, 3 * COST / USUAL_WAIT),
        (3, 0.9, 0, 3 * COST / USUAL_WAIT),
        (160, 0.1, 1, BUSIEST - 0.1),
        (160, 0.4, 1, BUSIEST - 0.4),
        (160, 0.9, 1, LEAST_SHARE),
        (160, 0.1, 0, 1 - 0.1 - IDLE_CORES),
    ],
)
def test_few_pages_are_not_slowed_and_many_share_the_rest(pages, play_share, other_cores, expected):
    assert share_taken(pages, play_share, other_cores) == pytest.approx(expected, rel=0.05)


def test_only_a_teachers_refresh_books_a_turn(teachers_client, session):
    url, refresh = f"/teach/sessions/{session.pk}/room/", {"Live-Region": "1"}
    assert float(teachers_client.get(url, headers=refresh)["Refresh-After"]) >= 0
    assert "Refresh-After" not in teachers_client.get(url)
    assert "Refresh-After" not in Client().get("/", headers=refresh)

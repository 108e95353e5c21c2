import pytest

from tests.support.activities import Activity
from tests.support.room import Room
from tests.support.school import make_session


def test_the_rules_of_the_lessons_game_come_first_and_lead_to_the_others(room):
    (device,) = room.arrive(room.students[:1])
    rules = Activity.open(device, "/play/rules/")
    assert "When the pile is empty" in rules.says()
    assert "negative cards" in rules.follow("Mystic Codes").says()
    assert device.get("/play/rules/?game=chess").status_code == 404


@pytest.mark.parametrize("dashes", [False, True])
def test_the_dash_is_explained_only_in_a_lesson_that_has_it(teacher, dashes):
    session = make_session(teacher, game="davinci")
    session.options = {"dashes": dashes}
    session.save()
    room = Room(session)
    (device,) = room.arrive(room.students[:1])
    assert ("dash" in Activity.open(device, "/play/rules/").says("li:not([hidden])")) == dashes

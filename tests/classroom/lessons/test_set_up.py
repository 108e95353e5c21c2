from datetime import timedelta

import pytest

from bench import lengths  # noqa: TID251
from classroom.lessons.presets import every_preset
from classroom.models import ClassSession
from games.engine.catalog import TURN_BASED
from games.models import Table
from tests.support.room import Room, soup, words
from tests.support.school import make_session

SET_UP = {
    "preset": "short",
    "minutes": "30",
    "age": "11",
    "table_size": "3",
    "seating": "mixed",
    "turn_seconds": "45",
    "at_bell": "suspend",
    "seats_itself": "False",
    "shows_standings": "True",
    "allows_side_guesses": "False",
    "allows_hints": "True",
    "allows_chart": "False",
    "allows_solo_games": "False",
    "computer_level": "expert",
}


@pytest.fixture
def class_url(room):
    room.press("end-session")
    return f"/teach/classes/{room.session.school_class_id}/"


def offer(room, class_url, game="mystic", **query):
    return soup(room.teacher.get(f"{class_url}play/{game}/presets/", query))


@pytest.mark.parametrize(
    ("query", "preset"),
    [
        ({"minutes": 60, "table_size": 4}, "printed"),
        ({"minutes": 45, "table_size": 4}, "short"),
        ({"minutes": 45, "table_size": 2}, "printed"),
        ({"minutes": 10}, "short"),
        ({"minutes": 45, "age": 8}, "starter"),
        ({"minutes": 45, "age": 13}, "integers"),
        ({"minutes": "soon"}, "printed"),
    ],
    ids=str,
)
def test_the_suggested_preset_fits_the_minutes_and_the_age(room, class_url, query, preset):
    assert offer(room, class_url, **query).select_one("[checked]")["value"] == preset


def test_a_preset_that_is_too_long_says_so(room, class_url):
    printed = words(offer(room, class_url, minutes=45, table_size=4).select_one(".preset"))
    assert "about 37 min 9 in 10 end within 48 may not finish" in printed


@pytest.mark.parametrize("game", TURN_BASED)
def test_every_age_has_a_preset(room, class_url, game):
    for age in range(8, 15):
        assert len(offer(room, class_url, game, age=age).select("[checked]")) == 1


@pytest.mark.thorough
@pytest.mark.parametrize("key", [key for key, (_, each) in every_preset().items() if each.lengths])
def test_a_presets_stated_length_is_what_simulated_games_take(key):
    game, preset = every_preset()[key]
    # Games with a topic are slower to deal, and differ less in length.
    games = 25 if preset in game.presets else 5
    measured = lengths.measure(game.key, preset.options, seats=2, games=games)
    assert measured.median == pytest.approx(
        preset.lengths[2].median, rel=0.25 if games == 25 else 0.5
    )


def test_the_last_set_up_is_repeated_in_one_click_even_if_clicked_twice(room, class_url):
    room.teacher.post(f"{class_url}play/mystic/", SET_UP)
    first = ClassSession.objects.open().get()
    assert first.options == {"hand": 8, "colors": 4, "max_match": 4}
    assert (first.table_size, first.turn_seconds, first.seats_itself) == (3, 45, False)
    Room(first).press("end-session")

    for _ in range(2):
        room.teacher.post(f"{class_url}repeat/")
    again = ClassSession.objects.open().get()
    for name in {"game", "options", *SET_UP} - {"preset"}:
        assert getattr(again, name) == getattr(first, name)
    assert again.bell_at - again.started_at == timedelta(minutes=30)


def test_a_class_with_no_lessons_yet_repeats_the_teachers_last(teacher, room, class_url):
    other = teacher.classes.create(name="Room 9")
    room.teacher.post(f"/teach/classes/{other.pk}/repeat/")
    assert other.sessions.get().game == "davinci"


def test_timers_are_off_and_standings_private_even_after_a_lesson_that_had_them(room, class_url):
    ClassSession.objects.update(turn_seconds=15, shows_standings=True)
    assert "a turn timer of 15 s" in room.teacher.get(class_url).text
    form = soup(room.teacher.get(f"{class_url}play/mystic/"))
    fields = {
        each["name"]: each.select_one("[selected]")["value"] for each in form.select("select")
    }
    room.teacher.post(f"{class_url}play/mystic/", fields | {"preset": "short"})
    session = ClassSession.objects.open().get()
    assert (session.turn_seconds, session.shows_standings) == (None, False)


def test_a_bad_setting_starts_nothing_and_keeps_what_was_typed(room, class_url):
    page = soup(room.teacher.post(f"{class_url}play/mystic/", SET_UP | {"minutes": "999"}))
    assert "240" in page.select_one("#id_minutes_error").text
    assert page.select_one("[name=preset][checked]")["value"] == "short"
    assert not ClassSession.objects.open().exists()


def test_switching_games_keeps_the_session_its_join_code_and_its_settings(teacher):
    room = Room(make_session(teacher, minutes=20, turn_seconds=30))
    before = room.session
    url = f"/teach/classes/{before.school_class_id}/play/davinci/"
    room.teacher.post(url, {"top": "8", "dashes": "on"})
    after = room.session
    assert (after.game, after.options) == ("davinci", {"top": 8, "dashes": True})
    assert (after.join_code, after.bell_at, after.turn_seconds) == (
        before.join_code,
        before.bell_at,
        30,
    )


def test_a_teachers_own_deck_must_serve_a_full_table(room):
    url = f"/teach/classes/{room.session.school_class_id}/play/mystic/"
    fields = {"preset": "own", "deck": "own", "hand": "6", "cards": "5x23"}
    assert "need 24 cards, but the deck has 23" in room.teacher.post(url, fields).text
    room.teacher.post(url, fields | {"cards": "5x24"})
    room.start(room.students[:2])
    assert Table.objects.get().first_shuffle == [[5] * 6] * 2


def test_a_deck_with_nothing_to_match_is_refused_and_stays_in_the_form(room):
    url = f"/teach/classes/{room.session.school_class_id}/play/mystic/"
    page = room.teacher.post(url, {"preset": "own", "deck": "own", "cards": "±x64"})
    assert "too little to match" in page.text
    assert soup(page).select_one("[name=cards]")["value"] == "±x64"
    assert room.session.game == "davinci"


def test_a_stored_game_with_such_a_deck_opens_but_its_set_up_is_not_repeated(teacher):
    room = Room(make_session(teacher))
    ClassSession.objects.update(options={"deck": "own", "cards": "±x64"})
    room.start(room.students[:2])
    view = room.teacher.get(f"/teach/tables/{Table.objects.get().pk}/view/")
    assert view.json()["type"] == "view"
    room.press("end-session")
    assert "too little to match" in room.post("repeat", room.session.school_class_id)
    assert not ClassSession.objects.open().exists()


def test_what_students_are_allowed_can_change_during_a_lesson(room):
    names = ["allows_side_guesses", "allows_hints", "allows_chart", "allows_solo_games"]
    room.press("session-settings", **SET_UP)
    assert [getattr(room.session, name) for name in names] == [False, True, False, False]
    assert room.session.computer_level == "expert"
    shown = room.page("session-settings").select("select")
    selected = {each["name"]: each.select_one("[selected]")["value"] for each in shown}
    assert selected.items() <= SET_UP.items()


def test_a_class_setting_that_is_left_out_stays_as_it_is(room):
    class_id = room.session.school_class_id
    room.post("class-settings", class_id, allows_home_practice="True")
    room.post("class-settings", class_id, language="es")
    school_class = room.session.school_class
    assert (school_class.language, school_class.allows_home_practice) == ("es", True)
    room.post("class-settings", class_id, allows_home_practice="False")
    school_class = room.session.school_class
    assert (school_class.language, school_class.allows_home_practice) == ("es", False)

"""Whatever a student's device sends gets a clear answer, and no refusal changes a game."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.live import limits, protocol
from games.engine.api import Refusal
from games.engine.catalog import GAMES
from tests.support.arbitrary import JSON, spoiled
from tests.support.coached_games import TILES, WALKS
from tests.support.games import call, draw, guess, match, mystic, place, play, reveal, then
from tests.support.routes import School, as_form, undone
from tests.support.school import set_table_in_play

CARDS = mystic([7, 1, 2], [3, 4, "±", 9])
MOMENTS = [
    (CARDS, play(7)),
    (then(CARDS, play(7)), match(3, "+", 4)),
    (then(CARDS, play(7), match(3, 4)), guess(0, "red red blue")),
    (TILES, draw("black")),
    (then(TILES, draw("black")), call(1, 0, 0)),
    (then(TILES, draw("black")), place(0)),
    (then(TILES, draw("black")), reveal(0)),
]


def frames(sound):
    return st.one_of(spoiled(sound).map(json.dumps), JSON.map(json.dumps), st.text(), st.binary())


@settings(max_examples=150)
@given(st.sampled_from(MOMENTS), st.data())
def test_a_message_is_a_move_or_is_refused_in_words_that_can_be_sent(moment, data):
    history, move = moment
    position = history.latest()
    sound = {"type": "move", "id": "a", "table": 1, "version": 1, "move": move}
    frame = data.draw(
        frames(sound) | spoiled(move).map(lambda bad: json.dumps(sound | {"move": bad}))
    )
    try:
        message = protocol.read(protocol.decode(frame if isinstance(frame, str) else None))
        if isinstance(message, protocol.MoveMessage):
            after = position.after(position.status.waiting_for[0], message.move)
            assert after.version == position.version + 1
    except Refusal as refusal:
        answer = json.loads(protocol.refused("a", refusal))
        assert answer["message"]
    assert position.state == history.latest().state


def test_a_socket_and_a_poll_answer_anything_and_leave_the_game_as_it_was(
    site, session, monkeypatch
):
    monkeypatch.setattr(limits, "MOST_MESSAGES_A_SECOND", 10**9)
    table = set_table_in_play(session, CARDS)
    ada, ben = site.sit_down(table)
    http = next(iter(site.devices.values())).http
    before = ben.latest
    # It is Ada's turn, and no one change makes this match a legal move.
    sound = ada.envelope(match(7, "+", 1))

    @settings(max_examples=60)
    @given(frames(sound))
    def check(frame):
        answer = ada.ask(frame)
        if answer["type"] != "pong":
            polled = http.post("/play/poll/", content=frame).json()[-1]
            assert answer["type"] == polled["type"] == "refused"
            assert answer["message"]

    check()
    assert table.moves.count() == before["version"]
    assert site.sit_down(table)[1].latest == before
    assert ada.move(play(7))["version"] == before["version"] + 1


@pytest.mark.django_db
def test_side_guesses_hints_puzzles_and_first_games_answer_anything_and_change_no_game():
    school = School()
    forms = [(school.url(route), form) for route, form in school.forms.items()]
    forms = [(url, form) for url, form in forms if url.startswith("/play/")]
    typed = {"do": "answer", "text": "1/2"}
    forms.append((school.url("assigned-answer"), {"problem": school.problem.pk, "move": typed}))
    forms.append((school.url("practice"), {"skill": "", "kind": ""}))
    forms.append((school.url("practice-answer"), {"move": school.practice.solution()}))
    for game in GAMES:
        *earlier, move = WALKS[game][:5]
        form = {"so_far": {"moves": earlier}, "move": move, "boards": 0, "misses": 0}
        forms.append((school.url("first-game", game=game), form))

    @settings(max_examples=80)
    @given(st.sampled_from(forms), st.data())
    def check(route, data):
        url, sound = route
        with undone() as writes:
            answer = school.device("student").post(url, as_form(data.draw(spoiled(sound))))
        assert answer.status_code == 200 or answer.json()["message"]
        assert not [each for each in writes if "games_move" in each.partition(" SET ")[0]]
        assert answer.status_code == 200 or not writes

    check()

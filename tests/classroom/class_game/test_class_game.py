"""The whole class against the computer, through the projector's and the students' pages."""

import orjson
import pytest
from django.urls import reverse

from analytics.models import ExerciseReview
from analytics.tasks import review_backlog
from classroom.class_game.queries import Moment
from classroom.lessons.records import class_game_record
from classroom.models import ClassGame, ClassSession, Exercise
from classroom.privacy.exports import WITHHELD, class_files
from games.engine.record import review_record
from tests.support.games import match
from tests.support.room import Room, let_pass, soup, words
from tests.support.school import make_session

HAND = [2, 3, 4, 5, 9, 1]


@pytest.fixture
def room(teacher):
    """Ada, Ben, Cleo and Dev are asked to make 7 with HAND."""
    room = Room(make_session(teacher))
    room.devices = room.arrive(room.students[:4])
    room.press("start-class-game", game="mystic")
    choices = [
        {"seat": seat, "move": {"do": "choose", "colors": [color] * 3}, "shuffle": None}
        for seat, color in enumerate(["red", "blue"])
    ]
    moves = [(0, {"do": "play", "card": 12}), (1, {"do": "play", "card": 7})]
    ClassGame.objects.update(
        options={"hand": 7},
        first_shuffle=[[*HAND, 12], [7, 8, 8, 8, 8, 11, 11]],
        entries=[
            *choices,
            *({"seat": seat, "move": move, "shuffle": None} for seat, move in moves),
        ],
    )
    return room


def as_text(move):
    return orjson.dumps(move).decode()


def vote(room, device, move, sure="yes"):
    fields = {"move": as_text(move), "sure": sure} if move else {"pass": "yes"}
    return device.post(reverse("vote"), {"step": room.session.class_game_step, **fields})


def step(room, **fields):
    return room.press("class-game-step", **{"step": room.session.class_game_step} | fields)


def discussion(room):
    return room.page("class-game").select_one(".discussion")


def spread(room):
    rows = discussion(room).select(".answers li")
    return [" ".join(map(words, row.select(".answer-name, .share"))) for row in rows]


def board(room):
    return orjson.loads(room.page("class-game").select_one("#board-message").text)["view"]


def test_everyone_answers_in_private_and_the_class_sees_the_spread_and_then_the_reason(room):
    ada, ben, cleo, dev = room.devices
    vote(room, ada, match(3, 4))
    vote(room, ben, match(4, 3), sure="no")
    vote(room, cleo, match(5, 3))
    assert "3 of 4 have answered" in words(discussion(room))
    assert spread(room) == []
    vote(room, dev, None)

    step(room)
    assert spread(room) == ["4 + 3 2 (1 is sure)", "5 + 3 1 (1 is sure)", "I can’t find one 1"]
    assert not discussion(room).select(".why, .right, .wrong")
    assert "makes 8" not in cleo.get(reverse("class-game-question")).text

    step(room)
    page = discussion(room)
    assert [each["class"] for each in page.select(".answers li[class]")] == [["right"], ["wrong"]]
    assert "2 of 4 answers work." in words(page)
    assert not any(student.label in words(page) for student in room.students)
    assert "makes 8" in cleo.get(reverse("class-game-question")).text

    step(room, move=page.select_one("button.primary")["value"])
    assert sorted(board(room)["hand"]) == [1, 2, 5, 9]


def test_each_answer_is_evidence_with_how_sure_it_was_and_a_pairs_is_nobodys(room):
    ada, ben, cleo, _ = room.devices
    room.press("pair-up", room.students[2].pk, partner=room.students[4].pk)
    vote(room, ada, match(3, 4), sure="no")
    vote(room, ben, match(5, 3))
    vote(room, cleo, match(5, 2))
    review_backlog()

    reviews = ExerciseReview.objects.exclude(student=None).order_by("pk")
    assert [(each.evidence["votes"][0], each.evidence["arithmetic"][0]) for each in reviews] == [
        ("right_but_unsure", "right"),
        ("wrong_but_sure", "wrong"),
    ]
    assert "wrong but sure" in words(room.page("report"))


def test_an_answer_can_be_changed_until_it_is_given_and_not_once_the_spread_is_shown(room):
    ada, ben, *_ = room.devices
    asked = room.session.class_game_step
    draft = ada.post(reverse("vote"), {"step": asked, "move": as_text(match(5, 3))})
    assert "Are you sure?" in words(soup(draft))
    assert vote(room, ada, match(7)).status_code == 400
    vote(room, ada, match(5, 2))
    vote(room, ada, match(3, 4))
    step(room)
    for late in (asked, room.session.class_game_step):
        ben.post(reverse("vote"), {"step": late, "move": as_text(match(3, 4)), "sure": "yes"})
    assert [each.answer for each in Exercise.objects.all()] == [match(5, 2)]


def test_with_no_devices_the_teacher_enters_suggestions_and_counts_hands(room):
    for move in (match(5, 2), match(9, 1), match(2, 5)):
        step(room, move=as_text(move))
    step(room, **{"hands-0": 4, "hands-1": 11})
    assert spread(room) == ["9 + 1 11", "5 + 2 4"]
    step(room)
    assert "4 of 15 answers work." in words(discussion(room))
    assert not Exercise.objects.exists()


def test_when_every_answer_is_wrong_the_referees_choice_is_offered_first(room):
    vote(room, room.devices[0], match(5, 3))
    step(room)
    step(room)
    assert words(discussion(room).select_one("button.primary")) == "Play the referee’s choice"
    step(room)
    assert len(board(room)["hand"]) < len(HAND)


def test_a_second_click_takes_no_second_step_and_a_bad_move_is_explained(room):
    asked = room.session.class_game_step
    room.press("start-class-game", game="davinci")
    step(room, step=asked)
    step(room, step=asked)
    assert "hand" in step(room, move=as_text(match(7)))
    assert [(each.game, each.stage) for each in ClassGame.objects.all()] == [("mystic", "spread")]


def test_no_page_holds_the_computers_cards_or_code(room):
    def pages():
        response = room.devices[0].get(reverse("class-game-question"))
        return [str(room.page("class-game").select("#board-message, .answers")), response.text]

    before = pages()
    stored = ClassGame.objects.get()
    stored.first_shuffle[1] = [7, 10, 10, 6, 6, 6, 6]
    stored.entries[1]["move"]["colors"] = ["green", "white", "black"]
    stored.save()
    assert pages() == before


def test_it_ends_the_games_in_play_and_nobody_is_seated_until_the_class_leaves_it(teacher):
    room = Room(make_session(teacher))
    device, *_ = room.start(room.students[:2])
    room.press("start-class-game", game="davinci")
    room.arrive(room.students[2:])
    let_pass(60)
    solo = device.post(reverse("start-solo-game"), {"game": "mystic", "level": "easy"})
    assert (room.groups(), solo.status_code) == ([], 400)
    room.press("stop-class-game")
    let_pass(60)
    assert room.groups() == [["Cleo", "Dev", "Eli"]]


def test_a_game_goes_on_from_the_same_question_on_another_day(room):
    vote(room, room.devices[0], match(3, 4))
    room.press("suspend")
    room.press("reopen")
    assert "Go on with Mystic Codes" in words(room.page("class-game"))
    room.press("start-class-game")
    step(room)
    assert spread(room) == ["4 + 3 1 (1 is sure)"]


@pytest.mark.parametrize("game", ["mystic", "davinci"])
def test_a_game_is_played_to_its_end_and_exported_once_the_lesson_is_over(teacher, game):
    room = Room(make_session(teacher))
    ClassSession.objects.update(options={"hand": 6, "colors": 4})
    room.press("start-class-game", game=game)
    url = reverse("class-game-step", args=[room.session.pk])
    while not Moment(ClassGame.objects.get()).position.has_ended:
        room.teacher.post(url, {"step": room.session.class_game_step})
    assert words(discussion(room).h1) in ("The class won!", "The computer won.")

    def exported():
        files = dict(class_files(room.session.school_class))
        return files[f"lessons/{room.session.pk}.json"]["class_games"]

    assert exported() == [WITHHELD]
    room.press("end-session")
    assert exported() == [class_game_record(ClassGame.objects.get())]
    assert review_record(exported()[0]).steps

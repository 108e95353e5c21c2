from datetime import timedelta
from random import Random

from analytics.coach.skill_words import SKILL_WORDS
from analytics.learning.catalog import SKILLS
from analytics.models import Review
from analytics.tasks import review_backlog
from classroom.classes.actions.lists import create_class
from classroom.demo.simulated import hold_lesson
from classroom.lessons.actions.set_up import choose_game
from classroom.lessons.seating.actions import pairs
from classroom.roster.names import split_name
from games.engine.catalog import GAMES
from games.simulation.children import Child
from tests.support.activities import Activity
from tests.support.history import FIRST_DAY
from tests.support.room import Room

URL = "/play/progress/"


def progress_pages(school_class):
    room = Room(choose_game(school_class, GAMES["davinci"], {}))
    return [Activity.open(device, URL) for device in room.arrive(room.students[:3])]


def test_every_skill_has_a_childs_words():
    assert SKILL_WORDS.keys() == SKILLS.keys()


def test_a_student_who_has_not_played_is_welcomed_and_told_nothing_untrue(room):
    page = Activity.open(room.arrive(room.students[:1])[0], URL)
    assert "starts with your first game" in page.says()
    assert not page.page.select("h3, [data-part=done], [data-part=last-games]")
    assert page.press("Practice now").board["game"] == "davinci"


def test_each_student_is_shown_their_own_work_with_no_classmate_or_label(term):
    ada, ben, zoe = pages = progress_pages(term.school_class)
    own = Review.objects.filter(student=term.students[0])
    sums = own.filter(evidence__sums__0="right").count()
    assert f"{sums} sums right on the first try" in ada.says("[data-part=done]")
    assert f"{term.students[0].seats.count()} games played" in ada.says("[data-part=done]")
    assert ada.page.select("[data-part=strong] h3")
    assert zoe.says("[data-part=next] h3") == "Using the order of a row"
    zoe.press("Practice now")
    assert term.students[2].exercises.get().details["skill"] == "order"
    assert ben.says("[data-part=next] h3") not in ben.says("[data-part=strong]")
    for page in pages:
        assert not page.page.select("[data-part=grown] h3")
        for unwanted in ("Ada", "Ben", "Zoë", "needs help", "class", "average"):
            assert unwanted not in page.says()

    games = ada.page.select("[data-part=last-games] a")
    assert len(games) == 5
    assert "Your game" in Activity.open(ada.device, games[-1]["href"]).says()


def test_growth_is_shown_to_the_one_who_grew_and_a_fall_is_not_called_growth(teacher):
    school_class = create_class(teacher, "Room 12", [split_name(name) for name in "ABC"])
    students = school_class.students.order_by("pk")
    weak, strong, rng = Child(0, 0, 0), Child(1, 1, 1), Random(1)
    for week, children in enumerate([(weak, strong, strong), (strong, weak, strong)]):
        players = dict(zip(students, children, strict=True))
        day = FIRST_DAY + timedelta(weeks=week)
        hold_lesson(school_class, "davinci:printed", players, day, rng, rounds=6)
    review_backlog()
    pages = progress_pages(school_class)
    grown = [page.says("[data-part=grown] h3") for page in pages]
    assert grown == ["Working out hidden tiles", "", ""]


def test_a_pair_is_not_shown_one_partners_progress(room):
    (device,) = room.arrive(room.students[:1])
    pairs.pair_up(room.session, *room.students[:2])
    answer = device.get(URL)
    assert answer.status_code == 400
    assert "just for you" in answer.json()["message"]

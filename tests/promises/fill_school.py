"""What a second teacher has: topics, Teams, checks, a year's end, school accounts and a course.

It runs in a `manage.py shell`, on a data folder whose server has stopped.
"""

from datetime import date, timedelta
from itertools import count
from random import Random

from django.db.models import F
from django.utils import timezone

from analytics.tasks import review_backlog
from classroom.administration import actions as administration
from classroom.class_game import actions as class_game
from classroom.classes.actions.lists import create_class
from classroom.classes.actions.membership import add_to_class
from classroom.demo.homework import give_check, give_homework
from classroom.demo.simulated import add_game, past_session
from classroom.lessons.actions import clock
from classroom.lessons.actions.set_up import choose_game, remember_grade
from classroom.lessons.presets import topic_preset
from classroom.models import AssignedWork, LogEntry, SignInProvider, Teacher
from classroom.roster.names import Name
from classroom.substitutes.actions import make_link
from classroom.units.actions import follow
from classroom.units.steps import READY_UNITS
from classroom.year_end.actions import Ending, end_year
from clients.teacher import PASSWORD
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.catalog import GAMES
from games.simulation import playing
from games.simulation.children import Child
from tests.support.lti import link_to_course

NAMES = [Name("Amir", "Cole"), Name("Bea", "Novak"), Name("Cal", "Reid")]
TOPIC = "unlike_denominators"
MOVES = 24
# Neither the log nor a substitute's link would otherwise last until a later release opens them.
CENTURY = timedelta(days=36500)


def fill():
    principal = Teacher.objects.get()
    colleague = Teacher(username="colleague")
    colleague.set_password(PASSWORD)
    colleague.save()
    administration.set_roles(principal, colleague, is_administrator=False, is_coach=True)
    administration.change_settings(principal, "Hill School", "America/Chicago", None)

    last_year = create_class(colleague, "4B", NAMES)
    remember_grade(last_year, 4)
    _teach(last_year, "mystic", "times_tables")
    end_year(principal, [Ending(last_year, "5B")])
    this_year = colleague.classes.current().get()
    _teach_a_unit(this_year)
    amir = this_year.students.get(given="Amir")
    add_to_class(amir, create_class(colleague, "Math Club", []))

    make_link(principal, this_year, date.today() + timedelta(days=1))
    this_year.substitutes.update(substitute_on=date.today() + CENTURY)
    _link_accounts(colleague, amir)
    LogEntry.objects.update(made_at=F("made_at") + CENTURY)
    review_backlog()


def _teach(school_class, game, topic):
    """One short game, which the bell ends."""
    children = {each: Child(0.8, 0.8, 0.8) for each in school_class.students.order_by("pk")}
    choice = TopicChoice(TOPICS[topic], level=2)
    options = topic_preset(GAMES[game], choice).options | choice.as_options()
    lesson = past_session(school_class, game, options, timezone.now() - timedelta(weeks=2))
    moves = count()
    history = playing.play(
        GAMES[game], options, list(children.values()), Random(1), lambda: next(moves) >= MOVES
    )
    add_game(lesson, history, list(children))
    return lesson, children


def _teach_a_unit(school_class):
    unit = next(each for each in READY_UNITS if each.topic.key == TOPIC)
    follow([school_class], TOPIC, unit.lessons)
    lesson, children = _teach(school_class, "teams", TOPIC)
    give_check(lesson, "A", children, Random(1))
    give_homework(lesson, 4, 3, children, Random(1))

    on_projector = choose_game(school_class, GAMES["davinci"], {})
    class_game.start(on_projector, GAMES["davinci"])
    clock.end_session(on_projector)


def _link_accounts(teacher, student):
    issuer = "https://id.school.example"
    SignInProvider.objects.create(
        kind="other", issuer=issuer, client_id="sumsleuth", client_secret="made up", is_on=True
    )
    teacher.school_accounts.create(issuer=issuer, subject="t-1")
    student.school_accounts.create(issuer=issuer, subject="s-1")

    link = link_to_course(AssignedWork.objects.filter(student=student).latest("pk"))
    link.course.unmatched.update(made_at=F("made_at") + CENTURY)
    # So that no worker has anything to send.
    link.course.links.update(next_look_at=F("next_look_at") + CENTURY)

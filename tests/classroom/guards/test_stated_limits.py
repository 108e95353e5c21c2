"""docs/limits.md gives the figures that the code uses."""

import re
from datetime import timedelta
from pathlib import Path

from django.conf import settings

from analytics.printing.forms import MOST_SHEETS
from classroom.accounts import actions as account_actions
from classroom.accounts import login_tries
from classroom.assignments import actions as assignment_actions
from classroom.assignments import forms as assignment_forms
from classroom.class_game.actions import MOST_SUGGESTIONS
from classroom.class_game.views.projector import MOST_HANDS
from classroom.classes.actions.lists import MOST_STUDENTS
from classroom.classes.forms import LONGEST_PASTE
from classroom.classes.importing.forms import MOST_EDITABLE_ROWS
from classroom.integrations import transport
from classroom.integrations.lti import client as lti_client
from classroom.integrations.lti import id_tokens, launches
from classroom.integrations.lti import roster as course_roster
from classroom.integrations.lti.actions import platforms, scores
from classroom.integrations.lti.views.first_steps import MOST_TO_PICK_FROM
from classroom.joining import actions as joining_actions
from classroom.joining import throttle
from classroom.joining.views import LONGEST_TYPED_NAME
from classroom.lessons.actions import sign_ins
from classroom.lessons.board.rooms import FEWEST_FINISHED_SHOWN
from classroom.lessons.forms import LONGEST_LESSON, LONGEST_TEXT
from classroom.lessons.views.projector import MOST_DEMO_MOVES
from classroom.live import limits, outbox, protocol
from classroom.models import SchoolClass, Teacher, assignments
from classroom.practice import actions as practice_actions
from classroom.roster import limits as roster
from classroom.roster.names import LONGEST_NAME
from classroom.roster.school import lists
from classroom.server.django_pages import LARGEST_BODY
from classroom.server.http import LARGEST_FRAME
from classroom.server.web import SEND_BUFFER_BYTES
from classroom.units.forms import MOST_LESSONS
from games import record_files
from games.engine import api, first_game
from games.engine.arithmetic import cards, own_decks, typed
from games.engine.catalog import GAMES
from games.engine.mystic import decks

PAGE = Path(__file__).parents[3] / "docs" / "limits.md"
MB = roster.MEGABYTE
FIGURES = {
    "Current students in a class": [MOST_STUDENTS],
    "A first name, last name or school id": [LONGEST_NAME],
    "A class's name": [SchoolClass._meta.get_field("name").max_length],
    "A username": [Teacher._meta.get_field("username").max_length],
    "A table": [api.MIN_SEATS, api.MAX_SEATS, GAMES["teams"].fewest_seats, api.MAX_SEATS],
    "A typed answer": [typed.LONGEST_ANSWER],
    "A show of hands": [MOST_SUGGESTIONS, MOST_HANDS],
    "Puzzle sheets for a level": [MOST_SHEETS],
    "A lesson with a bell": [LONGEST_LESSON],
    "A teacher's own deck": [own_decks.LARGEST_OWN_DECK, cards.LARGEST_CARD, LONGEST_TEXT],
    "The projector's demo table": [MOST_DEMO_MOVES],
    "A class list": [roster.LARGEST_FILE / MB, roster.LARGEST_UNPACKED / MB, roster.MOST_ROWS],
    "A whole school's list": [lists.MOST_CLASSES, lists.MOST_TEACHERS],
    "The part of a list that is read": [roster.MOST_TITLE_ROWS, roster.MOST_COLUMNS],
    "Reading a class list": [roster.MOST_SECONDS, roster.MOST_MEMORY / MB],
    "Rows in a preview whose names can be edited": [MOST_EDITABLE_ROWS],
    "Pasted names": [LONGEST_PASTE],
    "A game record": [record_files.LARGEST_FILE / 10**6, decks.DECK_SIZE],
    "Any request's body": [LARGEST_BODY / MB, 413],
    "A student's sign-in": [sign_ins.SIGN_IN_LASTS / timedelta(hours=1)],
    "Wrong codes or names from a device": [throttle.MOST_BY_DEVICE],
    "Wrong codes from an address, at each door": [throttle.MOST_BY_ADDRESS],
    "Wrong codes from an address, for practice at home": [throttle.MOST_BY_ADDRESS_FOR_HOME],
    "Names that wait for the teacher": [joining_actions.MOST_JOIN_REQUESTS, LONGEST_TYPED_NAME],
    "Wrong passwords for a username": [login_tries.TRIES_A_MINUTE],
    "An invitation link": [account_actions.INVITATION_DAYS],
    "A link for a new password": [settings.PASSWORD_RESET_TIMEOUT / 3600],
    "Puzzles that a student finishes": [practice_actions.MOST_PUZZLES_A_DAY],
    "Games that a student begins against the computer": [practice_actions.MOST_SOLO_GAMES_A_DAY],
    "Games against the computer in a class session": [len(practice_actions.SOLO_NUMBERS)],
    "Assignments and checks in a class": [assignment_actions.MOST_ASSIGNMENTS],
    "An assignment": [
        assignment_forms.MOST_PROBLEMS,
        assignment_forms.FEWEST_MINUTES,
        assignment_forms.MOST_MINUTES,
        assignment_forms.MOST_GAMES,
    ],
    "Its title": [assignments.LONGEST_TITLE],
    "Its due date": [assignment_forms.MOST_DAYS_AHEAD],
    "Late work": [assignments.LATE_WORK_LASTS.days],
    "Lessons in a unit": [MOST_LESSONS],
    "A platform's registration link": [platforms.INVITATION_DAYS],
    "From a login request to its launch": [
        launches.STATE_LASTS.seconds / 60,
        id_tokens.CLOCK_SLACK_SECONDS,
    ],
    "From a launch to opening Sumsleuth": [
        launches.STUDENTS_TICKET_LASTS.seconds / 60,
        launches.TEACHERS_TICKET_LASTS.seconds / 60,
    ],
    "A call to a platform": [transport.MOST_SECONDS, lti_client.MOST_BYTES / MB],
    "A course's roster": [course_roster.MOST_PAGES, course_roster.MOST_SECONDS],
    "Fetching a platform's keys": [id_tokens.REFETCH_AFTER_SECONDS],
    "Deployments that wait to be allowed": [platforms.MOST_WAITING_DEPLOYMENTS],
    "Assignments in the picker": [MOST_TO_PICK_FROM],
    "Tries of a score that is refused": [scores.MOST_TRIES_WHEN_REFUSED],
    "A first game with the coach": [first_game.MOST_MOVES],
    "Hints for a move": [api.HINT_STEPS],
    "A message": [protocol.LARGEST_MESSAGE],
    "A frame": [LARGEST_FRAME / 1024],
    "Messages from a socket or a polling device": [limits.MOST_MESSAGES_A_SECOND],
    "Sockets of a sign-in": [limits.MOST_SOCKETS_A_SIGN_IN],
    "Connections whose cookie is not yet checked": [limits.MOST_UNCHECKED],
    "The system's buffer for a socket that is not read": [SEND_BUFFER_BYTES / 1024],
    "Messages that wait for a socket that is not read": [
        outbox.MOST_WAITING_BYTES / 1024,
        outbox.PATIENCE_SECONDS,
    ],
    "All that one socket is sent": [outbox.MOST_BYTES_IN_ALL / MB],
    "Finished games on a live board": [FEWEST_FINISHED_SHOWN],
}


def test_every_stated_limit_is_the_one_in_the_code():
    rows = re.findall(r"^\| (?!What )(.+?) \| (.+?) \|", PAGE.read_text("utf-8"), re.MULTILINE)
    stated = {
        what: [int(figure) for figure in re.findall(r"\d+", limit.replace(",", ""))]
        for what, limit in rows
    }
    assert stated == FIGURES

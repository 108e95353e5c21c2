from classroom.models.attendance import Attendance, Ending, Knock, SignIn, Try, Wish
from classroom.models.classes import ExtraTime, SchoolClass, SchoolClassQuerySet, Student
from classroom.models.exercises import Exercise, ExerciseKind
from classroom.models.heartbeats import Heartbeat
from classroom.models.languages import Language
from classroom.models.seats import Cover, Seat, SessionTable
from classroom.models.sessions import WARNING_SECONDS, AtBell, ClassSession, SeatingMethod
from classroom.models.teachers import Invitation, LoginTries, Teacher

__all__ = [
    "WARNING_SECONDS",
    "AtBell",
    "Attendance",
    "ClassSession",
    "Cover",
    "Ending",
    "Exercise",
    "ExerciseKind",
    "ExtraTime",
    "Heartbeat",
    "Invitation",
    "Knock",
    "Language",
    "LoginTries",
    "SchoolClass",
    "SchoolClassQuerySet",
    "Seat",
    "SeatingMethod",
    "SessionTable",
    "SignIn",
    "Student",
    "Teacher",
    "Try",
    "Wish",
]

from classroom.models.classes import ExtraTime, SchoolClass, Student
from classroom.models.sessions import ClassSession, Seat, SessionTable, SignIn
from classroom.models.teachers import Invitation, LoginTries, Teacher

__all__ = [
    "ClassSession",
    "ExtraTime",
    "Invitation",
    "LoginTries",
    "SchoolClass",
    "Seat",
    "SessionTable",
    "SignIn",
    "Student",
    "Teacher",
]

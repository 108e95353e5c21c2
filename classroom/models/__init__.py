from classroom.models.classes import ExtraTime, SchoolClass, Student
from classroom.models.sessions import ClassSession, Seat, SessionTable, SignIn
from classroom.models.teachers import Invitation, Teacher

__all__ = [
    "ClassSession",
    "ExtraTime",
    "Invitation",
    "SchoolClass",
    "Seat",
    "SessionTable",
    "SignIn",
    "Student",
    "Teacher",
]

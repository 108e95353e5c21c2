"""Who is waiting to be let in by name, and who on the class list they may be."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from classroom.common import attendance
from classroom.common.attendance import Person
from classroom.models import ClassSession, JoinRequest, Student
from classroom.roster.cells import name_in


@dataclass(frozen=True)
class Applicant:
    join_request: JoinRequest
    # Everyone on the list who has that name, or else a name like it.
    namesakes: list[Person]
    # The student who it must be: the only one with that name, not in yet, and asked for once.
    match: Student | None

    @property
    def is_new(self) -> bool:
        return not self.namesakes


def unanswered(session: ClassSession) -> QuerySet[JoinRequest]:
    return session.join_requests.filter(sign_in=None).order_by("pk")


def applicants(session: ClassSession, people: Sequence[Person] | None = None) -> list[Applicant]:
    if people is None:
        people = attendance.people(session)
    found = [(each, _named(name_in(each.name), people)) for each in unanswered(session)]
    claims = Counter(person.student for _, named in found for person in named)
    return [Applicant(each, named, _match(session, each, named, claims)) for each, named in found]


def could_be(typed: str, student: Student) -> bool:
    return student.name.answers_to(typed)


def _named(typed: str, people: Sequence[Person]) -> list[Person]:
    exactly = [person for person in people if could_be(typed, person.student)]
    return exactly or [person for person in people if person.student.name.resembles(typed)]


def _match(
    session: ClassSession, join_request: JoinRequest, named: list[Person], claims: Counter[Student]
) -> Student | None:
    if len(named) != 1 or not could_be(name_in(join_request.name), named[0].student):
        return None
    (person,) = named
    is_shut_out = person.is_removed or (session.is_locked and person.attendance is None)
    is_doubtful = person.is_online or is_shut_out or claims[person.student] > 1
    return None if is_doubtful else person.student

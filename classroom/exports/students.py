"""One student's file. It can go to their family, so it names no classmate."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, Q, QuerySet

from classroom import insights
from classroom.exports.parts import fields, heading
from classroom.models import ClassSession, Exercise, SchoolClass, Seat, Student
from games.engine.api import JsonObject
from games.models import Move

# In place of whatever would give away cards, tiles or an answer.
WITHHELD = "withheld while still in play"
_SESSION = "table__in_session__class_session"


def student_file(student: Student) -> JsonObject:
    details = {
        **fields(student, "id", "given", "family", "label", "namesake"),
        "school_id": student.external_id,
        "class": student.school_class.name,
        **fields(student, "language", "extra_time", "listed_at", "archived_at"),
        "classmates_kept_apart": student.kept_apart_from.count(),
    }
    lessons = _Work(student, ClassSession.objects.all()).by_lesson()
    return heading("student") | {"student": details, "lessons": lessons}


def former_student_file(student: Student, school_class: SchoolClass) -> JsonObject:
    """All else about them belongs to the teachers of the class that they are in now."""
    details = fields(student, "id", "given", "family")
    lessons = _Work(student, school_class.sessions.all(), has_left=True).by_lesson()
    return heading("former student") | {"student": details, "lessons": lessons}


class _Work:
    def __init__(
        self, student: Student, sessions: QuerySet[ClassSession], *, has_left: bool = False
    ) -> None:
        self._student = student
        self._sessions = sessions
        self._seats = student.every_seat.filter(**{f"{_SESSION}__in": sessions})
        theirs = Q(student=student) | Q(seat__in=self._seats.values("pk"))
        self._exercises = Exercise.objects.filter(theirs, class_session__in=sessions)
        # Seats before moves: a game that ends between the two is withheld, and not shown empty.
        self._held = list(self._seats.select_related("table__in_session").order_by("pk"))
        moves = _moves_in(self._seats.exclude(table__ended_at=None))
        self._moves: dict[int, list[Move]] = defaultdict(list)
        for move in moves.order_by("number"):
            self._moves[move.table_id].append(move)
        self._conclusions = insights.provider.conclusions(student, moves, self._exercises)
        found = self._conclusions
        self._summaries = found.former_summaries if has_left else found.summaries

    def by_lesson(self) -> list[JsonObject]:
        student = self._student
        parts: dict[int, JsonObject] = defaultdict(
            lambda: {"attendance": None, "sign_ins": [], "games": [], "exercises": []}
        )
        for attended in student.attendances.all():
            parts[attended.class_session_id]["attendance"] = {
                **fields(attended, "is_removed", "wish", "wished_at", "helped_at"),
                "on_a_partners_device": attended.plays_with_id is not None,
            }
        for sign_in in student.sign_ins.order_by("pk"):
            times = fields(sign_in, "started_at", "online_until", "ended_at", "ending")
            parts[sign_in.class_session_id]["sign_ins"].append(times)
        for seat in self._held:
            parts[seat.table.in_session.class_session_id]["games"].append(self._game(seat))
        for exercise in self._exercises.select_related("seat__table").order_by("pk"):
            parts[exercise.class_session_id]["exercises"].append(self._exercise(exercise))
        lessons = self._sessions.filter(pk__in=parts).select_related("school_class")
        return [self._lesson(each, parts[each.pk]) for each in lessons.order_by("started_at", "pk")]

    def _lesson(self, session: ClassSession, parts: JsonObject) -> JsonObject:
        is_in_play = any(game["ended_at"] is None for game in parts["games"])
        return {
            **fields(session, "id", "started_at", "ended_at", "is_home_practice"),
            "class": session.school_class.name,
            **parts,
            "summary": WITHHELD if is_in_play else self._summaries.get(session.pk),
        }

    def _game(self, seat: Seat) -> JsonObject:
        table = seat.table
        game = {
            **fields(table, "id", "game", "options", "seat_count", "ended_at"),
            "seat": seat.number,
            **fields(seat, "first_move", "last_move"),
            "in_a_pair": seat.partner_id is not None,
            "counts_as_their_work": seat.credited_to_id == self._student.pk,
        }
        if table.ended_at is None:
            return game | {"moves": WITHHELD}
        moves = [
            {
                **fields(move, "number", "made_at", "made_by", "aids"),
                "move": move.body,
                "verdict": self._conclusions.moves.get(move.pk),
            }
            for move in self._moves[table.pk]
            if move.seat == seat.number and seat.includes(move.number)
        ]
        return game | {"place": table.standings[seat.number], "moves": moves}

    def _exercise(self, exercise: Exercise) -> JsonObject:
        known = fields(exercise, "kind", "game", "done_at", "is_shared")
        if exercise.done_at is None or (exercise.seat and exercise.seat.table.ended_at is None):
            return known | {"answer": WITHHELD}
        return {
            **known,
            "shown": exercise.snapshot,
            **fields(exercise, "details", "answer", "is_right"),
            "verdict": self._conclusions.exercises.get(exercise.pk),
        }


def _moves_in(seats: QuerySet[Seat]) -> QuerySet[Move]:
    same_seat = seats.filter(table=OuterRef("table"), number=OuterRef("seat"))
    return Move.objects.filter(Exists(same_seat), table__in=seats.values("table"))

"""Where a class game stands, and how the class has answered its question."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classroom.common import attendance
from classroom.lessons.demo_table import CLASS_SEAT
from classroom.models import ClassGame, ClassSession, Exercise, ExerciseKind, Stage
from games.engine.api import JsonObject, Poll, Refusal, Verdict
from games.engine.phrases import Words, phrase
from games.engine.position import Position, known_fields


@dataclass
class Answer:
    """All the votes and hands for one answer."""

    name: str
    # None for a pass that the game has no move for.
    move: JsonObject | None
    # None for a pass.
    verdict: Verdict | None
    votes: int = 0
    sure: int = 0
    hands: int = 0
    # Its place among the teacher's suggestions, if it is one.
    suggestion: int | None = None

    @property
    def count(self) -> int:
        return self.votes + self.hands

    @property
    def is_pass_move(self) -> bool:
        return self.move is not None and self.verdict is None

    @property
    def is_right(self) -> bool:
        return self.verdict is not None and self.verdict.facts["follows"]


class Moment:
    """A class game as it stands now. Make a new one after a move."""

    def __init__(self, stored: ClassGame) -> None:
        self.stored = stored
        self.exercises = stored.rules.exercises
        self.position: Position = stored.history.latest()
        self.view: Any = self.position.view(CLASS_SEAT)

    @cached_property
    def poll(self) -> Poll | None:
        return poll_at(self.position)

    @property
    def is_asking(self) -> bool:
        return self.stored.stage != Stage.PLAYED

    @property
    def names(self) -> list[str]:
        return [_("The class"), str(attendance.COMPUTER)]

    @property
    def outcome(self) -> str:
        """Empty until the game has ended."""
        winner = self.position.status.winner
        if winner is None:
            return ""
        return _("The class won!") if winner == CLASS_SEAT else _("The computer won.")

    @property
    def votes(self) -> QuerySet[Exercise]:
        return votes_on(self.stored)

    def is_answer(self, move: JsonObject) -> bool:
        aim = self.poll.aim if self.poll and self.is_asking else None
        return aim is not None and all(move.get(name) == value for name, value in aim.items())

    def read_answer(self, sent: JsonObject) -> tuple[JsonObject, Verdict]:
        move = known_fields(self.stored.rules, sent)
        if not self.is_answer(move):
            raise Refusal("bad_move", phrase("That is not an answer to this question."))
        return move, self.exercises.judge(self.view, move)

    def name_of(self, move: JsonObject | None) -> str:
        assert self.poll is not None
        return str(self.exercises.answer_name(self.view, move) if move else self.poll.pass_label)

    def answer_for(self, move: JsonObject | None) -> Answer:
        assert self.poll is not None
        verdict = self.exercises.judge(self.view, move) if move else None
        return Answer(self.name_of(move), move or self.poll.pass_move, verdict)

    def spread(self, *, with_votes: bool = True) -> list[Answer]:
        """The commonest first. Equal ones go by name, since who answered first is no secret."""
        by_name: dict[str, Answer] = {}

        def find(move: JsonObject | None) -> Answer:
            name = self.name_of(move)
            if name not in by_name:
                by_name[name] = self.answer_for(move)
            return by_name[name]

        for number, suggestion in enumerate(self.stored.suggestions):
            answer = find(suggestion["move"])
            answer.hands, answer.suggestion = suggestion["hands"], number
        for vote in self.votes if with_votes else ():
            answer = find(vote.answer)
            answer.votes += 1
            answer.sure += vote.details["is_sure"]
        return sorted(by_name.values(), key=lambda each: (-each.count, each.name))

    def reasoning(self) -> list[Words]:
        return [hint.sentence for hint in self.exercises.hints(self.view, None, self.names)]


def poll_at(position: Position) -> Poll | None:
    if CLASS_SEAT not in position.status.waiting_for:
        return None
    return position.game.exercises.poll(position.view(CLASS_SEAT))


def latest_game(session: ClassSession) -> ClassGame | None:
    return session.class_games.order_by("pk").last()


def game_in_play(session: ClassSession) -> ClassGame | None:
    return None if session.class_game_step is None else latest_game(session)


def votes_on(stored: ClassGame) -> QuerySet[Exercise]:
    of_session = Exercise.objects.filter(class_session=stored.class_session_id)
    return of_session.filter(kind=ExerciseKind.VOTE, occasion=stored.occasion)


def devices_in(session: ClassSession) -> int:
    online = attendance.online_sign_ins(attendance.online_after())
    return online.filter(class_session=session).count()

"""A game at one moment, and the checks that come before any game's own rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from games.engine.api import (
    MAX_SEATS,
    AnyGame,
    JsonObject,
    Needs,
    Refusal,
    Status,
    Verdict,
)
from games.engine.checks import an_object, whole_number
from games.engine.phrases import phrase
from games.engine.values import immutable

# The one move that belongs to no seat.
EARLY_ENDING: JsonObject = {"do": "end"}


@immutable
class Position:
    game: AnyGame
    state: Any
    # How many moves led here.
    version: int = 0
    ended_early: bool = False

    @classmethod
    def begin(cls, game: AnyGame, options: JsonObject, seats: int) -> "Position":
        whole_number(seats, game.fewest_seats, MAX_SEATS, "The number of players")
        return cls(game, game.begin(options, seats))

    @cached_property
    def status(self) -> Status:
        status = self.game.status(self.state)
        return Status(setting_up=status.setting_up) if self.ended_early else status

    @property
    def has_ended(self) -> bool:
        return self.ended_early or self.status.winner is not None

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)

    def pieces_left(self) -> list[int | None]:
        return self.game.pieces_left(self.state)

    def shuffle(self, rng: Random, needs: Sequence[Needs] = ()) -> Any:
        """A fresh shuffle if the game needs one now, else None. `needs` are by seat."""
        return self.game.shuffle(self.state, rng, needs) if self.status.needs_shuffle else None

    def dealt(self, shuffle: Any) -> "Position":
        if shuffle is None:
            return self
        return replace(self, state=self.game.deal(self.state, shuffle))

    def after(self, seat: int | None, move: Any) -> "Position":
        """The next position. A seat of None is the teacher or the clock, and can only end it."""
        if self.has_ended:
            raise Refusal("game_over", phrase("The game is over."))
        if seat is None and move == EARLY_ENDING:
            return replace(self, version=self.version + 1, ended_early=True)
        move = known_fields(self.game, move)
        if seat is None or seat not in self.status.waiting_for:
            raise Refusal("not_your_turn", phrase("It is another player's turn."))
        return Position(self.game, self.game.apply(self.state, seat, move), self.version + 1)

    def verdict(self, seat: int, move: JsonObject, after: "Position") -> Verdict | None:
        """Judge a legal move by the mover's own views alone."""
        return self.game.review(self.view(seat), move, after.view(seat))

    def standings(self) -> tuple[int, ...]:
        """Each seat's place, from 1. Equal players share a place."""
        scores = self.game.scores(self.state)
        return tuple(1 + sum(other > score for other in scores) for score in scores)


def known_fields(game: AnyGame, move: Any) -> JsonObject:
    """The move with just the fields that the rules read."""
    kind = an_object(move, "A move").get("do")
    if not isinstance(kind, str) or kind not in game.move_fields:
        raise Refusal("bad_move", f'"do" must be one of: {", ".join(game.move_fields)}.')
    fields = game.move_fields[kind]
    for field in fields:
        if field not in move:
            raise Refusal("bad_move", f'A "{kind}" move needs "{field}".')
    return {"do": kind} | {field: move[field] for field in fields}

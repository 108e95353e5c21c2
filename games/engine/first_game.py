"""Playing a game's script. The child's moves so far are all that there is to remember."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from games.engine.api import CHILD, COACH, SKIP, AnyGame, JsonObject, Refusal, Step
from games.engine.phrases import Words, phrase
from games.engine.position import Position, known_fields

# No script takes more of the child's moves than this.
MOST_MOVES = 12


class TryAgain(Exception):
    """A move that the rules or the coach turn down. It costs the child nothing."""

    def __init__(self, reason: Words) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class FirstGame:
    """It is always the child's move, until they have won."""

    position: Position
    moves: tuple[JsonObject, ...] = ()
    deals: int = 0

    @classmethod
    def begin(cls, game: AnyGame) -> "FirstGame":
        return cls(Position(game, game.first_game.opening))._with_coachs_moves()

    @cached_property
    def step(self) -> Step | None:
        if self.position.has_ended:
            return None
        return self.position.game.first_game.step(self.position.view(CHILD))

    @property
    def ending(self) -> Words:
        return self.position.game.first_game.ending(self.position.view(CHILD))

    def after(self, move: Any) -> "FirstGame":
        try:
            tried = self.position.after(CHILD, move)
        except Refusal as refusal:
            raise TryAgain(refusal.message) from refusal
        move = known_fields(self.position.game, move)
        if move == SKIP:
            raise TryAgain(phrase("There is no skipping in this game."))
        step = self.step
        assert step is not None
        if reason := step.objection(move, self.position.verdict(CHILD, move, tried)):
            raise TryAgain(reason)
        moved = replace(self._with_move(CHILD, move), moves=(*self.moves, move))
        return moved._with_coachs_moves()

    def _with_move(self, seat: int, move: JsonObject) -> "FirstGame":
        state = self.position.game.first_game.stack(self.position.state, seat, move)
        return replace(self, position=replace(self.position, state=state).after(seat, move))

    def _with_coachs_moves(self) -> "FirstGame":
        script, status = self.position.game.first_game, self.position.status
        if status.needs_shuffle:
            dealt = self.position.dealt(script.shuffles[self.deals])
            return replace(self, position=dealt, deals=self.deals + 1)._with_coachs_moves()
        if COACH in status.waiting_for:
            move = script.coach_move(self.position.state)
            return self._with_move(COACH, move)._with_coachs_moves()
        return self

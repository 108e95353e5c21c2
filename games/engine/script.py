"""What a game supplies for a child's first game, against a coach who talks them through it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from games.engine.api import JsonObject, State, Verdict, View
from games.engine.phrases import Words

CHILD = 0
COACH = 1

# (a legal move, its verdict if it has one) -> why to try again, or None if it will do
Objection = Callable[[JsonObject, Verdict | None], Words | None]


def anything_goes(move: JsonObject, verdict: Verdict | None) -> None:
    return None


@dataclass(frozen=True)
class Step:
    """What the coach asks for."""

    words: Words
    # One of the moves that will do.
    example: JsonObject
    objection: Objection = anything_goes
    # Point to the example at once, since there is nothing to choose or to work out.
    is_shown: bool = False


@dataclass(frozen=True, kw_only=True)
class Script(Generic[State, View]):
    opening: State
    # One for each time that the game asks for a shuffle.
    shuffles: Sequence[Any] = ()
    # From the child's view, whenever they are to move.
    step: Callable[[View], Step]
    coach_move: Callable[[State], JsonObject]
    # (state, seat, the move about to be made) -> the same game, with what the child cannot see
    # arranged so that each of their free choices leads to the same lesson
    stack: Callable[[State, int, JsonObject], State]
    # From the child's view, once they have won.
    ending: Callable[[View], Words]

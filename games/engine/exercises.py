"""What a game offers besides moves: side guesses, hints and positions to practice on.

All of it takes a view, and so can give away no secret.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from games.engine.phrases import Words

if TYPE_CHECKING:
    from games.engine.api import JsonObject, Verdict

View = TypeVar("View")

HINT_STEPS = 3


@dataclass(frozen=True)
class Hint:
    """One step, with the player, the tile or the cards that it points at."""

    sentence: Words
    target: int | None = None
    position: int | None = None
    cards: tuple[Any, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Exercises(Generic[View]):
    # Whether a seat that is not to move gets a side guess in this turn.
    invites_side_guess: Callable[[View], bool]
    # (a view, a guess or a match) -> a verdict on the reasoning alone, with the fact "follows".
    # Of a guess it says no more than that, or why not. One that cannot be tried is refused.
    judge: Callable[[View, "JsonObject"], "Verdict"]
    # (a view, a judged guess) -> the same text for as long as the same is known of the same target
    knowledge: Callable[[View, "JsonObject"], str]
    # (a view, a move) -> as much of the view as judging that move needs. It is stored for good.
    snapshot: Callable[[View, "JsonObject"], "JsonObject"]
    restore: Callable[["JsonObject"], View]
    # (the mover's view, the seat that they aim at if any, the name at each seat) -> where to look,
    # which clue matters, and the answer. Empty if there is nothing to work out.
    hints: Callable[[View, int | None, Sequence[str]], tuple[Hint, ...]]

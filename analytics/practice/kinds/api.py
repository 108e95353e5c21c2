"""What every kind of puzzle offers."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from analytics.learning.evidence import Indicator, Outcome
from analytics.learning.patterns import Pattern
from analytics.learning.skills import Skill
from games.engine.api import AnyGame, JsonObject, Verdict
from games.engine.phrases import Words


@dataclass(frozen=True)
class Puzzle:
    # The position, as its game's `Exercises.snapshot` writes it.
    snapshot: JsonObject
    # The fields that an answer must have, where the question is about one tile.
    aim: JsonObject | None = None
    # How often a careless slip would fall for the pattern that this puzzle was made to test.
    lure: float = 0


@dataclass(frozen=True)
class Order:
    """What is wanted of a new puzzle."""

    rung: int
    # The game's options, which say what numbers the class works with.
    options: JsonObject
    skill: Skill | None = None
    # The student's own in the class's topic. None for the class's.
    level: int | None = None


@dataclass(frozen=True)
class Result:
    is_right: bool
    sentence: Words
    # The position to show afterward.
    view: Any


@dataclass(frozen=True, kw_only=True)
class Kind:
    key: str
    title: Words
    # What a student who has never played its game needs to know.
    rule: Words
    game: AnyGame
    # The kind of move that answers it.
    move: str
    # For an answer that is no move of its game: the fields to keep of what was sent.
    read_answer: Callable[[Any], JsonObject] | None = None
    # Puzzles get harder from rung 0 to this one.
    top_rung: int
    # The first says where a student starts.
    skills: tuple[Skill, ...]
    # The findings on a real move that make it worth trying again.
    mistakes: tuple[tuple[Indicator, Outcome], ...]

    # How many seats one of its views has.
    seats: Callable[[Any], int]
    make: Callable[[Order, Random], Puzzle]
    # A puzzle in which that error would show, if one is found.
    probe: Callable[[Pattern, Order, Random], Puzzle | None]
    # (the mover's view, their mistaken move) -> the same position as a puzzle
    from_move: Callable[[Any, JsonObject], Puzzle]
    question: Callable[[Puzzle], Words]
    # (the puzzle, its view, an answer, the verdict on it) -> what the student is told
    mark: Callable[[Puzzle, Any, JsonObject, Verdict], Result]
    # One of the right answers, with its reason.
    solve: Callable[[Puzzle, Any], tuple[JsonObject, Words]]

    def view_of(self, puzzle: Puzzle) -> Any:
        return self.game.exercises.restore(puzzle.snapshot)


def nearest_first(rung: int, top_rung: int) -> list[int]:
    return sorted(range(top_rung + 1), key=lambda other: abs(other - rung))

"""What a class is taught, as levels from its first lesson to its hardest."""

from collections.abc import Callable
from dataclasses import dataclass

from games.engine.arithmetic.levels import Level
from games.engine.arithmetic.matches import MatchRules
from games.engine.phrases import Words

Levels = tuple[Level, ...]
# A child starts the first grade at six.
AGE_LESS_GRADE = 5


@dataclass(frozen=True, kw_only=True, eq=False)
class Topic:
    # Lessons store it, so it never changes.
    key: str
    title: Words
    # In the United States, and in England. Each is the first and the last.
    grades: tuple[int, int]
    years: tuple[int, int]
    # The Common Core codes that its problems exercise.
    standards: tuple[str, ...]
    # The same at every level, so that students of any levels can share a table.
    rules: MatchRules
    # Small, since a child may have to try every pair.
    hand: int = 6
    levels: Levels
    # The errors for which it deals lures.
    errors: tuple[str, ...]
    # The levels when a teacher has chosen times tables, if this topic has that choice.
    with_tables: Callable[[tuple[int, ...]], Levels] | None = None

    def suits(self, grade: int | None) -> bool:
        return grade is not None and self.grades[0] <= grade <= self.grades[1]

    def level(self, number: int, tables: tuple[int, ...] = ()) -> Level:
        """Levels count from 1. A number past the last gives the last."""
        levels = self.with_tables(tables) if self.with_tables and tables else self.levels
        return levels[min(number, len(levels)) - 1]

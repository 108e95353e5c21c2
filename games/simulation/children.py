"""What a simulated child is like."""

from dataclasses import dataclass
from random import Random

# The share of careless slips that miss by anything, and not narrowly.
WILD_SLIPS = 0.2


@dataclass
class Habit:
    """A mistake that a child makes at some of its chances."""

    name: str
    # Whether to make it, for each chance still to come. With none left, the habit is gone.
    schedule: list[bool]

    @classmethod
    def on_half_of(cls, name: str, chances: int, rng: Random) -> "Habit":
        schedule = [index % 2 == 0 for index in range(chances)]
        return cls(name, rng.sample(schedule, chances))


@dataclass
class Child:
    # The chance of calling a possible value, or guessing a code that fits, rather than any.
    logic: float = 0.8
    # The chance that a plain sum comes out right. The rest are careless slips.
    accuracy: float = 0.9
    # The chance of looking for a sum at all, and for the best call.
    keenness: float = 0.8
    habit: Habit | None = None

    @property
    def active_habit(self) -> str:
        return self.habit.name if self.habit and self.habit.schedule else ""

    def gives_in_to_habit(self) -> bool:
        assert self.habit is not None
        return self.habit.schedule.pop()

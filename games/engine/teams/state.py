"""The whole truth about a game of Teams, secrets included."""

from dataclasses import dataclass
from typing import Any, Literal

from games.engine.api import Status, TeamScore
from games.engine.arithmetic import Card, Hand, Match
from games.engine.mystic.codes import COLORS, Clue, Code
from games.engine.mystic.events import WrongSum
from games.engine.seats import with_item
from games.engine.teams.options import Options
from games.engine.values import immutable, replace

FEWEST_COLORS = 4
TRIES = 2
STARS_A_GUESS = 3

# Each player has a phase of their own. "shown": they are looking at the answer that they missed.
Phase = Literal["ready", "deal", "match", "type", "shown", "guess"]
# Why a guess was given back: a teammate's guess had just ruled it out, or had broken the code.
Overtaken = Literal["ruled_out", "broken"]


@dataclass(frozen=True)
class Task:
    """One problem for one player. It is typed if it has no hand."""

    hand: Hand
    # The target, or else the right answer to type.
    answer: Card
    solution: Match
    level: int


@dataclass(frozen=True)
class Solved:
    cards: Match
    total: Card
    earned_star: bool = False


@dataclass(frozen=True)
class Guessed:
    seat: int
    clue: Clue
    # Only a guess that breaks the code scores.
    points: int = 0
    kind: str = "guessed"


@immutable
class Player:
    phase: Phase = "ready"
    # How many moves this seat has made.
    step: int = 0
    task: Task | None = None
    tries_used: int = 0
    slip: WrongSum | None = None
    solved: Solved | None = None
    stars: int = 0
    # These three count first tries.
    problems: int = 0
    right: int = 0
    misses_in_a_row: int = 0
    # None until the first deal. The balance of right answers and misses says when it changes.
    level: int | None = None
    balance: int = 0
    # An error's key, once for each problem on which it could show, and for each miss that fit it.
    chances: tuple[str, ...] = ()
    fits: tuple[str, ...] = ()
    # How many of the team's guesses they are known to have been shown.
    guesses_shown: int = 0
    overtaken: Overtaken | None = None


@immutable
class State:
    options: Options
    players: tuple[Player, ...]
    # None while the next one is due.
    code: Code | None = None
    colors: int = FEWEST_COLORS
    # At the present code.
    clues: tuple[Guessed, ...] = ()
    codes: int = 0
    points: int = 0
    right: int = 0
    log: tuple[Guessed, ...] = ()
    # The guesses at all codes.
    events: int = 0
    # Only a first game ends by itself, and not by the clock.
    ends_at_first_code: bool = False

    @property
    def palette(self) -> tuple[str, ...]:
        return COLORS[: self.colors]

    @property
    def seat_to_deal(self) -> int | None:
        return next((seat for seat, each in enumerate(self.players) if each.phase == "deal"), None)

    def with_player(self, seat: int, **changes: Any) -> "State":
        player = replace(self.players[seat], **changes)
        return replace(self, players=with_item(self.players, seat, player))


def status(state: State) -> Status:
    if state.ends_at_first_code and state.codes:
        return Status(winner=0)
    if state.code is None or state.seat_to_deal is not None:
        return Status(needs_shuffle=True)
    return Status(waiting_for=tuple(range(len(state.players))))


def team_score(state: State) -> TeamScore:
    return TeamScore(state.codes, state.points, len(state.clues), state.right)

"""The one interface that every game offers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from games.engine.phrases import Words

JsonObject = dict[str, Any]
State = TypeVar("State")
View = TypeVar("View")

MIN_SEATS = 2
MAX_SEATS = 4
# Views carry only the end of the log, so a late move costs no more than an early one.
LOG_LENGTH = 12
# Passes a turn on. Only the teacher and the turn timer make this move.
SKIP: JsonObject = {"do": "skip"}
HINT_STEPS = 3
# The seats in a first game.
CHILD, COACH = 0, 1


class Refusal(Exception):
    """Input that breaks a rule. Its words never depend on what its sender cannot see."""

    def __init__(self, code: str, message: Words) -> None:
        super().__init__(message)
        self.code = code
        self._words = message

    @property
    def message(self) -> str:
        return str(self._words)


@dataclass(frozen=True)
class Option:
    """One setting of a game, described so that a form can be drawn without knowing the game."""

    name: str
    label: Words
    default: int | str | bool | None
    # Each allowed value with its label. Without any, the option is a switch or free text.
    choices: tuple[tuple[int | str | None, Words], ...] = ()
    help: Words = ""
    # Another option's name, and the value for which this one matters.
    only_with: tuple[str, str] | None = None
    # Any number of its choices may be taken, as a list.
    is_list: bool = False
    # It answers a refusal whose code is its name, and so is not shown before that.
    is_question: bool = False


@dataclass(frozen=True, kw_only=True)
class Aid:
    """Something besides their own turn that a teacher can allow students, or not."""

    name: str
    label: Words
    help: Words
    # What a lesson's summary says of it, when the teacher has changed it from the usual.
    when_changed: Words
    # Whether practice at home follows the last lesson in this.
    applies_at_home: bool = False


class Length(NamedTuple):
    """How many turns simulated children took."""

    median: int
    nine_in_ten: int


@dataclass(frozen=True, kw_only=True)
class Preset:
    """Ready-made options. A game lists them in the order in which they are to be suggested."""

    key: str
    title: Words
    summary: Words
    youngest: int
    oldest: int
    options: JsonObject
    # By the number of seats, from `scripts/bench lengths`. Empty for a game that has a clock.
    lengths: Mapping[int, Length]
    # If a child is assumed to take longer than is usual in this game.
    seconds_a_turn: int | None = None


class Needs(NamedTuple):
    """What the dealing of a topic knows about one seat's player. It is in no view or record."""

    # None for the level of the class.
    level: int | None = None
    # The keys of the errors to test for. Empty for all of the topic's.
    errors: Sequence[str] = ()


@dataclass(frozen=True)
class DeckSummary:
    """How a teacher's own cards were read."""

    # Each card as it is written, with its number of copies.
    cards: Mapping[str, int]
    remarks: tuple[Words, ...]


@dataclass(frozen=True)
class Skipped:
    """The entry in any game's log for a skipped turn."""

    seat: int
    kind: str = "skipped"


@dataclass(frozen=True)
class Status:
    """What a game is waiting for. All of it is public."""

    waiting_for: tuple[int, ...] = ()
    setting_up: bool = False
    needs_shuffle: bool = False
    winner: int | None = None


class TeamScore(NamedTuple):
    codes: int
    points: int
    # At the code that is not broken yet.
    guesses: int
    right_answers: int


@dataclass(frozen=True, kw_only=True)
class TeamPlay(Generic[State]):
    """For a game whose seats are one team. They all move at once, until the clock ends it.

    A seat may be empty, and no computer plays it. A skip clears a seat for its next player.
    """

    # From the options.
    seconds: Callable[[JsonObject], int]
    score: Callable[[State], TeamScore]
    # (options, players) -> the codes that they can hope to break
    goal: Callable[[JsonObject, int], float]


@dataclass(frozen=True)
class Verdict:
    """What the referee says of one decision."""

    kind: str
    facts: JsonObject
    # What was done, with a sketch of where if that needs one, for when no board is shown.
    action: Words
    # What was done, for beside a board.
    bare_action: Words
    sentence: Words
    # What the solver found on the way, so that analysis need not count again.
    working: Any = field(default=None, compare=False)


@dataclass(frozen=True)
class Advice:
    """What could be worked out from one view."""

    # Each hidden thing, with what it may be and the odds of that.
    unknowns: dict[Words, dict[Words, float]]
    # Empty if the viewer has no decision to make, or made it as well as it could be made.
    better_move: Words = ""
    # The steps that narrow down the hidden thing at which the move was aimed.
    reasoning: tuple[Words, ...] = ()


@dataclass(frozen=True)
class Hint:
    """One step, with the player, the tile or the cards that it points at."""

    sentence: Words
    target: int | None = None
    position: int | None = None
    cards: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Poll:
    """A decision that each student of a class can answer for themselves."""

    question: Words
    # What every answer has in common: the kind of move, and perhaps whom it is aimed at.
    aim: JsonObject
    # What a student says who gives no such answer, and the move for that if the game has one.
    pass_label: Words
    pass_move: JsonObject | None = None


@dataclass(frozen=True, kw_only=True)
class Exercises(Generic[View]):
    """Side guesses, hints, puzzles and polls. All of it takes a view, and so tells no secret."""

    # Whether a seat that is not to move gets a side guess in this turn.
    invites_side_guess: Callable[[View], bool]
    # (a view, a guess or a match) -> a verdict on the reasoning alone, with the fact "follows".
    # Of a guess it says no more than that, or why not. One that cannot be tried is refused.
    judge: Callable[[View, JsonObject], Verdict]
    # (a view, a judged guess) -> the same text for as long as the same is known of the same target
    knowledge: Callable[[View, JsonObject], str]
    # (a view, a move) -> as much of the view as judging that move needs. It is stored for good.
    snapshot: Callable[[View, JsonObject], JsonObject]
    restore: Callable[[JsonObject], View]
    # (the mover's view, the seat that they aim at if any, the name at each seat) -> where to look,
    # which clue matters, and the answer. Empty if there is nothing to work out.
    hints: Callable[[View, int | None, Sequence[str]], tuple[Hint, ...]]
    # (the mover's view at a table of two) -> None if there is nothing to talk about
    poll: Callable[[View], Poll | None]
    # (a view, a judged answer) -> a few words, which are the same for answers that mean the same
    answer_name: Callable[[View, JsonObject], Words]
    # (a view, a move) -> the same decision in the game whose puzzles practice it
    alone: Callable[[View, JsonObject], tuple[Any, JsonObject]] = lambda view, move: (view, move)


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
    """A child's first game, against a coach who talks them through it."""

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


@dataclass(frozen=True, kw_only=True)
class Game(Generic[State, View]):
    """A game's rules, as pure functions over frozen states and views."""

    key: str
    title: str
    summary: Words
    rules_version: int
    # None for a game of turns.
    team_play: TeamPlay[State] | None = None
    options: tuple[Option, ...]
    # Those that only this game has.
    aids: tuple[Aid, ...] = ()
    presets: tuple[Preset, ...]
    # One for each topic that it can be played with, under the topic's key.
    topic_presets: tuple[Preset, ...] = ()
    # How long a child is assumed to take, for the presets' estimates.
    seconds_a_turn: int
    # One of the numbers from `pieces_left`, with what it counts.
    pieces: Callable[[int], Words]
    # For each kind of move, the fields that it needs besides "do".
    move_fields: Mapping[str, tuple[str, ...]]
    first_game: Script[State, View]

    # (options, seats) -> a state that needs its first shuffle
    begin: Callable[[JsonObject, int], State]
    # Refuses options that are legal, but no use for a new lesson. Stored games are never asked.
    check_worth_playing: Callable[[JsonObject], None] = lambda options: None
    # None unless these options hold cards that the teacher typed.
    summarize_deck: Callable[[JsonObject], DeckSummary | None] = lambda options: None
    # A shuffle is plain JSON, so that it can be stored and dealt again on any Python.
    shuffle: Callable[[State, Random, Sequence[Needs]], Any]
    deal: Callable[[State, Any], State]
    # (state, a seat that it waits for, move) -> the next state
    apply: Callable[[State, int, JsonObject], State]
    status: Callable[[State], Status]
    # One tuple a seat, for the standings. Greater is better.
    scores: Callable[[State], list[tuple[int, ...]]]
    # A public count for each seat, or None for a player who is out.
    pieces_left: Callable[[State], list[int | None]]
    # (state, a seat or None for the public) -> what may be known there
    view: Callable[[State, int | None], View]

    # (the mover's view before, move, their view after) -> a verdict, if there was a decision
    review: Callable[[View, JsonObject, View], Verdict | None]
    # (a seat's view, their move from it if any, the name at each seat) -> the odds, in words
    advise: Callable[[View, JsonObject | None, Sequence[str]], Advice]
    exercises: Exercises[View]
    # In a game of turns, one for each level: "easy", "medium" and "expert".
    computer_players: Mapping[str, Callable[[View, Random], JsonObject]] = field(
        default_factory=dict
    )
    # (the public's view) -> how long the next move takes to think of, where 1 is usual
    thought: Callable[[View], float] = lambda view: 1
    # The moves that end the viewer's turn with as little as possible decided for them.
    skipping_moves: Callable[[View, Random], list[JsonObject]]

    # (options, seats, a record's deal) -> the state after set-up, and the shuffles still to come
    read_deal: Callable[[JsonObject, int, JsonObject], tuple[State, list[Any]]]
    # (the state after set-up, every shuffle) -> a record's deal
    write_deal: Callable[[State, list[Any]], JsonObject]

    @property
    def fewest_seats(self) -> int:
        return 1 if self.team_play else MIN_SEATS

    def computer_move(self, view: View, rng: Random, level: str = "medium") -> JsonObject:
        return self.computer_players[level](view, rng)


AnyGame = Game[Any, Any]

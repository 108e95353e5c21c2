"""The whole truth about a game of Mystic Codes, secrets included."""

from typing import Any, Literal

from games.engine.api import LOG_LENGTH, Status
from games.engine.arithmetic import Card, Hand
from games.engine.mystic.codes import Clue, Code
from games.engine.mystic.events import Event
from games.engine.mystic.options import Options
from games.engine.seats import with_item
from games.engine.values import immutable, replace

# "match": the player may match or play. "play": they can only play, as leader, with no number for
# a target, or with their tries spent. "extra": they owe the card that follows a match.
Phase = Literal["deal", "deal_target", "choose", "match", "play", "extra", "guess", "over"]


@immutable
class Player:
    code: Code | None = None
    hand: Hand = ()
    clues: tuple[Clue, ...] = ()
    is_out: bool = False
    codes_broken: int = 0
    rounds_won: int = 0


@immutable
class State:
    options: Options
    players: tuple[Player, ...]
    phase: Phase = "deal"
    round: int = 0
    leader: int = 0
    turn: int = 0
    target: Card | None = None
    tries_used: int = 0
    to_guess: tuple[int, ...] = ()
    log: tuple[Event, ...] = ()
    events: int = 0

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if not player.is_out)

    @property
    def choosing(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.code is None)

    def with_player(self, seat: int, **changes: Any) -> "State":
        player = replace(self.players[seat], **changes)
        return replace(self, players=with_item(self.players, seat, player))

    def logged(self, event: Event) -> "State":
        return replace(self, log=(*self.log, event)[-LOG_LENGTH:], events=self.events + 1)


def status(state: State) -> Status:
    match state.phase:
        case "deal" | "deal_target":
            return Status(needs_shuffle=True)
        case "choose":
            return Status(waiting_for=state.choosing, setting_up=True)
        case "over":
            return Status(winner=state.still_in[0])
        case _:
            return Status(waiting_for=(state.turn,))


def scores(state: State) -> list[tuple[int, ...]]:
    return [
        (not player.is_out, player.codes_broken, player.rounds_won, -len(player.hand))
        for player in state.players
    ]


def pieces_left(state: State) -> list[int | None]:
    return [None if player.is_out else len(player.hand) for player in state.players]

"""What one seat, or the public, may know of a game of Mystic Codes."""

from games.engine.mystic.cards import Card, Hand
from games.engine.mystic.codes import Clue, Code
from games.engine.mystic.events import Event, Missed, WrongSum
from games.engine.mystic.state import Phase, Player, State
from games.engine.values import immutable, remembering_last


@immutable
class PlayerView:
    has_code: bool
    cards: int
    clues: tuple[Clue, ...]
    is_out: bool
    codes_broken: int
    rounds_won: int


@immutable
class View:
    seat: int | None
    code: Code | None
    hand: Hand
    palette: tuple[str, ...]
    tries: int
    max_match: int | None
    phase: Phase
    round: int
    turn: int
    target: Card | None
    tries_used: int
    to_guess: tuple[int, ...]
    players: tuple[PlayerView, ...]
    log: tuple[Event, ...]
    events: int


def view_of(state: State, seat: int | None) -> View:
    own = Player() if seat is None else state.players[seat]
    return View(
        seat=seat,
        code=own.code,
        hand=() if state.phase == "choose" else own.hand,
        palette=state.options.palette,
        tries=state.options.tries,
        max_match=state.options.max_match,
        phase=state.phase,
        round=state.round,
        turn=state.turn,
        target=state.target,
        tries_used=state.tries_used,
        to_guess=state.to_guess,
        players=_player_views(state.players),
        log=_log_view(state.log, seat),
        events=state.events,
    )


@remembering_last
def _player_views(players: tuple[Player, ...]) -> tuple[PlayerView, ...]:
    return tuple(map(_player_view, players))


def _player_view(player: Player) -> PlayerView:
    has_code, cards = player.code is not None, len(player.hand)
    return PlayerView(
        has_code, cards, player.clues, player.is_out, player.codes_broken, player.rounds_won
    )


def _log_view(log: tuple[Event, ...], seat: int | None) -> tuple[Event, ...]:
    shown = list(log)
    for index, event in _wrong_sums(log):
        if event.seat != seat:
            shown[index] = Missed(event.seat)
    return tuple(shown)


@remembering_last
def _wrong_sums(log: tuple[Event, ...]) -> list[tuple[int, WrongSum]]:
    return [(index, event) for index, event in enumerate(log) if isinstance(event, WrongSum)]

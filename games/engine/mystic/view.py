"""What one seat, or the public, may know of a game of Mystic Codes."""

from games.engine.arithmetic import (
    Card,
    Hand,
    Matches,
    MatchRules,
    card_name,
    value_of,
    written_sum,
)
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
    free_signs: tuple[str, ...]
    deals_targets: bool
    decimal_mark: str
    phase: Phase
    round: int
    turn: int
    target: Card | None
    tries_used: int
    to_guess: tuple[int, ...]
    players: tuple[PlayerView, ...]
    log: tuple[Event, ...]
    events: int

    @property
    def rules(self) -> MatchRules:
        return MatchRules(self.max_match, self.free_signs)

    @property
    def number_to_match(self) -> Card:
        """Only in the phase "match"."""
        assert self.target is not None
        return self.target

    @property
    def target_name(self) -> str:
        return self.written(self.number_to_match)

    def written(self, *terms: Card) -> str:
        """A card or a match, for a sentence."""
        if len(terms) == 1:
            return card_name(terms[0], self.decimal_mark)
        return written_sum(terms, self.decimal_mark)

    def matches(self) -> Matches:
        return Matches(self.hand, value_of(self.number_to_match), self.rules)


def view_of(state: State, seat: int | None) -> View:
    own = Player() if seat is None else state.players[seat]
    return View(
        seat=seat,
        code=own.code,
        hand=() if state.phase == "choose" else own.hand,
        palette=state.options.palette,
        tries=state.options.tries,
        max_match=state.options.rules.max_match,
        free_signs=state.options.rules.free_signs,
        deals_targets=state.options.deals_targets,
        decimal_mark=state.options.decimal_mark,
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

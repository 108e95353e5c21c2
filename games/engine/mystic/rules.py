"""What each move of Mystic Codes does."""

from games.engine.api import JsonObject, Refusal, Skipped
from games.engine.arithmetic import (
    Card,
    Match,
    is_number,
    read_card,
    read_match,
    total_of,
    value_of,
    without,
)
from games.engine.mystic import codes
from games.engine.mystic.deal import start_round
from games.engine.mystic.events import EmptiedHand, Guessed, Matched, Played, WrongSum
from games.engine.mystic.state import Phase, State
from games.engine.phrases import Words, phrase
from games.engine.seats import next_seat, opponent
from games.engine.values import replace

MOVE_FIELDS = {
    "choose": ("colors",),
    "play": ("card",),
    "match": ("cards",),
    "guess": ("target", "colors"),
    "skip": (),
}

_WHAT_IS_DUE: dict[Phase, Words] = {
    "choose": phrase("First choose a secret code."),
    "match": phrase("Now is the time to match the target or play a card."),
    "play": phrase("No match is allowed now: one card must be played."),
    "extra": phrase("After a match, one extra card must be played."),
    "guess": phrase("Now is the time to guess a code."),
}


def apply(state: State, seat: int, move: JsonObject) -> State:
    match move["do"], state.phase:
        case "choose", "choose":
            return _choose(state, seat, move)
        case "play", "match" | "play" | "extra":
            return _play(state, seat, read_card(move["card"]))
        case "match", "match":
            return _match(state, seat, read_match(move["cards"]))
        case "guess", "guess":
            return _guess(state, seat, move)
        case "skip", "match" | "play" | "extra":
            return _end_turn(state.logged(Skipped(seat)), seat)
        case "skip", "guess":
            return replace(state, phase="deal", to_guess=()).logged(Skipped(seat))
        case _:
            raise Refusal("wrong_phase", _WHAT_IS_DUE[state.phase])


def _choose(state: State, seat: int, move: JsonObject) -> State:
    state = state.with_player(seat, code=codes.read_code(move["colors"], state.options.palette))
    return state if state.choosing else start_round(state)


def _play(state: State, seat: int, card: Card) -> State:
    if state.phase == "match" and card == state.target:
        return _match(state, seat, (card,))
    hand = without(state.players[seat].hand, (card,))
    target = None if state.options.deals_targets else card
    state = replace(state, target=target, tries_used=0).with_player(seat, hand=hand)
    state = state.logged(Played(seat, card))
    return _end_turn(state, seat) if hand else _win_part_a(state, seat)


def _end_turn(state: State, seat: int) -> State:
    turn = next_seat(seat, state.still_in)
    if state.options.deals_targets:
        return replace(state, phase="deal_target", turn=turn, tries_used=0, target=None)
    phase: Phase = "match" if is_number(state.target) else "play"
    return replace(state, phase=phase, turn=turn, tries_used=0)


def _match(state: State, seat: int, match: Match) -> State:
    assert state.target is not None
    hand = state.options.rules.hand_after(state.players[seat].hand, match)
    if total_of(match) != value_of(state.target):
        tries_used = state.tries_used + 1
        phase: Phase = "match" if tries_used < state.options.tries else "play"
        wrong_sum = WrongSum.of(seat, match, state.target)
        return replace(state, phase=phase, tries_used=tries_used).logged(wrong_sum)
    state = state.with_player(seat, hand=hand).logged(Matched(seat, match, state.target))
    return replace(state, phase="extra") if hand else _win_part_a(state, seat)


def _win_part_a(state: State, seat: int) -> State:
    others = tuple(other for other in state.still_in if other != seat)
    state = state.with_player(seat, rounds_won=state.players[seat].rounds_won + 1)
    return replace(state, phase="guess", to_guess=others).logged(EmptiedHand(seat))


def _guess(state: State, seat: int, move: JsonObject) -> State:
    target = opponent(move["target"], seat, len(state.players), state.still_in)
    if target not in state.to_guess:
        raise Refusal("bad_target", phrase("That code has already had its guess this round."))
    owner = state.players[target]
    assert owner.code is not None
    clue = codes.answer(owner.code, codes.read_code(move["colors"], state.options.palette))

    state = state.with_player(target, clues=(*owner.clues, clue))
    state = state.logged(Guessed(seat, target, clue))
    if clue.breaks_code:
        state = state.with_player(target, is_out=True, hand=())
        state = state.with_player(seat, codes_broken=state.players[seat].codes_broken + 1)

    state = replace(state, to_guess=tuple(other for other in state.to_guess if other != target))
    if len(state.still_in) == 1:
        return replace(state, phase="over")
    return state if state.to_guess else replace(state, phase="deal")

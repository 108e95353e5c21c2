"""Starting a game and dealing its rounds, at a live table or from a record."""

from dataclasses import replace
from random import Random
from typing import Any

from games.engine.api import JsonObject, Refusal
from games.engine.checks import a_list
from games.engine.mystic.cards import Card, Hand, read_card
from games.engine.mystic.codes import read_code
from games.engine.mystic.decks import DECK_SIZE
from games.engine.mystic.events import RoundBegan
from games.engine.mystic.options import COLOR_COUNT, MAX_MATCH, TRIES, read_options
from games.engine.mystic.state import Player, State
from games.engine.seats import next_seat


def begin(options: JsonObject, seats: int) -> State:
    return State(read_options(options, seats), (Player(),) * seats)


def shuffle(state: State, rng: Random) -> list[list[Card]]:
    size = state.options.hand
    cards = rng.sample(state.options.deck, size * len(state.still_in))
    hands: list[list[Card]] = [[] for _ in state.players]
    for index, seat in enumerate(state.still_in):
        hands[seat] = cards[index * size : (index + 1) * size]
    return hands


def deal(state: State, hands: Any) -> State:
    number = state.round + 1
    for seat, hand in enumerate(_read_hands(hands, len(state.players))):
        is_out = state.players[seat].is_out
        if is_out == bool(hand):
            problem = "is out but holds cards" if is_out else "has no cards"
            raise Refusal("bad_value", f"In round {number}, seat {seat} {problem}.")
        state = state.with_player(seat, hand=hand)
    leader = next_seat(state.leader, state.still_in) if state.round else 0
    state = replace(state, round=number, leader=leader, turn=leader, target=None, tries_used=0)
    return replace(state, phase="choose") if state.choosing else start_round(state)


def start_round(state: State) -> State:
    return replace(state, phase="play").logged(RoundBegan(state.round, state.leader))


def _read_hands(value: Any, seats: int) -> list[Hand]:
    hands = [a_list(hand, "A hand") for hand in a_list(value, "A round's hands", seats)]
    if any(len(hand) > DECK_SIZE for hand in hands):
        raise Refusal("bad_value", f"A hand can have at most {DECK_SIZE} cards.")
    return [tuple(read_card(card) for card in hand) for hand in hands]


def read_deal(options: JsonObject, seats: int, dealt: JsonObject) -> tuple[State, list[Any]]:
    # A record's hands are taken as given, so its deck and hand size play no part.
    kept = {option.name: options.get(option.name) for option in (COLOR_COUNT, TRIES, MAX_MATCH)}
    state = begin(kept, seats)
    for seat, code in enumerate(a_list(dealt.get("codes"), '"codes"', seats)):
        state = state.with_player(seat, code=read_code(code, state.options.palette))
    rounds = a_list(dealt.get("rounds"), '"rounds"')
    for hands in rounds:
        _read_hands(hands, seats)
    return state, list(rounds)


def write_deal(state: State, shuffles: list[Any]) -> JsonObject:
    return {"codes": [list(player.code or ()) for player in state.players], "rounds": shuffles}

"""Starting a game and dealing its rounds, at a live table or from a record."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from games.engine.api import JsonObject, Needs, Refusal
from games.engine.arithmetic import Card, Hand, dealing, is_number, read_card
from games.engine.arithmetic.levels import Level
from games.engine.checks import a_list
from games.engine.mystic.codes import read_code
from games.engine.mystic.decks import DECK_SIZE
from games.engine.mystic.events import RoundBegan
from games.engine.mystic.options import OF_THE_RULES, Options, check_match_length, read_options
from games.engine.mystic.state import Player, State
from games.engine.seats import next_seat


def begin(options: JsonObject, seats: int) -> State:
    return State(read_options(options, seats), (Player(),) * seats)


def shuffle(state: State, rng: Random, needs: Sequence[Needs]) -> Any:
    """A round's hands by seat, or `{"target": card}`. That card is None if no problem is left."""
    options = state.options
    needs = needs or [Needs()] * len(state.players)
    if state.phase == "deal_target":
        level, errors = _level_and_errors(options, needs[state.turn])
        hand = state.players[state.turn].hand
        return {"target": dealing.deal_target(hand, level, options.rules, errors, rng)}
    hands: list[list[Card]] = [[] for _ in state.players]
    size = options.hand
    if options.topic is None:
        cards = rng.sample(options.deck, size * len(state.still_in))
        for index, seat in enumerate(state.still_in):
            hands[seat] = cards[index * size : (index + 1) * size]
        return hands
    for seat in state.still_in:
        level, errors = _level_and_errors(options, needs[seat])
        hands[seat] = dealing.deal_hand(level, size, errors, rng)
    return hands


def _level_and_errors(options: Options, needs: Needs) -> tuple[Level, Sequence[str]]:
    if options.topic is None:
        return Level.of_deck(options.deck, options.rules), ()
    return options.topic.at(needs.level), needs.errors or options.topic.topic.errors


def deal(state: State, dealt: Any) -> State:
    if (state.phase == "deal_target") != isinstance(dealt, dict):
        raise Refusal("bad_value", f"Round {state.round} has too many targets, or too few.")
    if state.phase == "deal":
        return _deal_hands(state, dealt)
    target = dealt["target"]
    return replace(state, target=target, phase="play" if target is None else "match")


def _deal_hands(state: State, hands: Any) -> State:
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


def _read_targets(value: Any) -> list[Card | None]:
    targets = [each if each is None else read_card(each) for each in a_list(value, "Targets")]
    if not all(each is None or is_number(each) for each in targets):
        raise Refusal("bad_value", "A dealt target cannot be a sign card.")
    return targets


def read_deal(options: JsonObject, seats: int, dealt: JsonObject) -> tuple[State, list[Any]]:
    # A record's hands are taken as given, so its deck and hand size play no part.
    state = begin({option.name: options.get(option.name) for option in OF_THE_RULES}, seats)
    for seat, code in enumerate(a_list(dealt.get("codes"), '"codes"', seats)):
        state = state.with_player(seat, code=read_code(code, state.options.palette))
    rounds = a_list(dealt.get("rounds"), '"rounds"')
    by_round: list[Any] = [[] for _ in rounds]
    if state.options.deals_targets:
        by_round = a_list(dealt.get("targets"), '"targets"', len(rounds))
    shuffles: list[Any] = []
    for hands, listed in zip(rounds, by_round, strict=True):
        targets = _read_targets(listed)
        cards = [card for hand in _read_hands(hands, seats) for card in hand]
        cards += [target for target in targets if target is not None]
        check_match_length(state.options.rules, tuple(cards))
        shuffles += [hands, *({"target": target} for target in targets)]
    return state, shuffles


def write_deal(state: State, shuffles: list[Any]) -> JsonObject:
    rounds: list[Any] = []
    targets: list[list[Card | None]] = []
    for each in shuffles:
        if isinstance(each, dict):
            targets[-1].append(each["target"])
        else:
            rounds.append(each)
            targets.append([])
    written = {"codes": [list(player.code or ()) for player in state.players], "rounds": rounds}
    return written | {"targets": targets} if state.options.deals_targets else written

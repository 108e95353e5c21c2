"""What each move of Da Vinci Code does."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from games.engine.api import JsonObject, Refusal, Skipped
from games.engine.checks import a_list, whole_number
from games.engine.davinci.events import Called, Drew, Showed, Stopped, WentOut
from games.engine.davinci.state import Phase, Slot, State, hidden_count, opening_row, tiles_of
from games.engine.davinci.tiles import (
    COLORS,
    DASH,
    Value,
    all_tiles,
    is_in_order,
    places_for,
    read_tiles,
)
from games.engine.davinci.view import SlotView
from games.engine.phrases import Words, phrase
from games.engine.seats import next_seat, opponent, with_item
from games.engine.values import replace

MOVE_FIELDS = {
    "arrange": ("row",),
    "draw": ("color",),
    "guess": ("target", "position", "value"),
    "stop": (),
    "place": ("position",),
    "reveal": ("position",),
    "skip": (),
}

_WHAT_IS_DUE: dict[Phase, Words] = {
    "arrange": phrase("First confirm the opening row."),
    "draw": phrase("A tile must be drawn first."),
    "guess": phrase("A guess must come next."),
    "again": phrase("Now is the time to guess again or stop."),
    "place": phrase("The drawn tile must be placed next."),
    "reveal": phrase("After that wrong guess, a hidden tile must be turned up."),
}
_OUT_OF_ORDER = phrase("Numbers must rise from left to right, with black before white.")
_NONE_LEFT = {
    "black": phrase("The pile has no black tiles left."),
    "white": phrase("The pile has no white tiles left."),
}


def apply(state: State, seat: int, move: JsonObject) -> State:
    match move["do"], state.phase:
        case "arrange", "arrange":
            return _arrange(state, seat, move["row"])
        case "draw", "draw":
            return _draw(state, move["color"])
        case "guess", "guess" | "again":
            return _guess(state, move)
        case "stop", "again":
            return _put_away_drawn_tile(state.logged(Stopped(seat)))
        case "place", "place":
            return _place(state, move["position"])
        case "reveal", "reveal":
            return _reveal(state, move["position"])
        case "skip", "draw" | "guess" | "again":
            return _put_away_drawn_tile(state.logged(Skipped(seat)))
        case _:
            raise Refusal("wrong_phase", _WHAT_IS_DUE[state.phase])


def _arrange(state: State, seat: int, names: Any) -> State:
    row = read_tiles(a_list(names, "The row"), all_tiles(state.top, state.dashes))
    if Counter(row) != Counter(tiles_of(state.rows[seat])):
        raise Refusal("bad_value", phrase("The row must hold exactly the tiles that were dealt."))
    if not is_in_order(row):
        raise Refusal("out_of_order", _OUT_OF_ORDER)
    arranging = tuple(other for other in state.arranging if other != seat)
    state = state.with_row(seat, opening_row(row))
    return replace(state, arranging=arranging, phase="arrange" if arranging else "draw")


def _draw(state: State, color: Any) -> State:
    if color not in COLORS:
        raise Refusal("bad_value", phrase('The color must be "black" or "white".'))
    drawn = next((tile for tile in state.pile if tile.color == color), None)
    if drawn is None:
        raise Refusal("none_left", _NONE_LEFT[color])
    pile = tuple(tile for tile in state.pile if tile != drawn)
    return replace(state, pile=pile, drawn=drawn, phase="guess").logged(Drew(state.turn, color))


def _guess(state: State, move: JsonObject) -> State:
    seat = state.turn
    target = opponent(move["target"], seat, len(state.rows), state.still_in)
    position = hidden_position(state.rows[target], move["position"])
    value = read_value(move["value"], state.top, state.dashes)
    slot = state.rows[target][position]
    correct = slot.tile.value == value
    state = state.logged(Called(seat, target, position, slot.tile.color, value, correct))

    if correct:
        cracked = with_item(state.cracked, seat, state.cracked[seat] + 1)
        return _turn_up(replace(state, cracked=cracked, phase="again"), target, position)
    if value not in slot.misses:
        state = state.with_slot(target, position, replace(slot, misses=(*slot.misses, value)))
    if state.drawn is None:
        return replace(state, phase="reveal")
    return _put_away_drawn_tile(replace(state, missed=True))


def _put_away_drawn_tile(state: State) -> State:
    if state.drawn is None:
        return _end_turn(state)
    if state.dashes:
        return replace(state, phase="place")
    (position,) = places_for(state.drawn, tiles_of(state.rows[state.turn]))
    return _place(state, position)


def _place(state: State, value: Any) -> State:
    assert state.drawn is not None
    row = state.rows[state.turn]
    position = whole_number(value, 0, len(row), phrase("The position"))
    if position not in places_for(state.drawn, tiles_of(row)):
        raise Refusal("out_of_order", _OUT_OF_ORDER)
    slot = Slot(len(row), state.drawn, face_up=state.missed)
    if slot.face_up:
        state = state.logged(Showed(state.turn, slot.tile.color, slot.tile.value))
    return _end_turn(state.with_row(state.turn, (*row[:position], slot, *row[position:])))


def _reveal(state: State, value: Any) -> State:
    seat = state.turn
    position = hidden_position(state.rows[seat], value)
    tile = state.rows[seat][position].tile
    state = _turn_up(state.logged(Showed(seat, tile.color, tile.value)), seat, position)
    return state if state.phase == "over" else _end_turn(state)


def _turn_up(state: State, seat: int, position: int) -> State:
    state = state.with_slot(seat, position, replace(state.rows[seat][position], face_up=True))
    if not hidden_count(state.rows[seat]):
        state = state.logged(WentOut(seat))
    return replace(state, phase="over") if len(state.still_in) == 1 else state


def _end_turn(state: State) -> State:
    return replace(
        state,
        phase="draw" if state.pile else "guess",
        turn=next_seat(state.turn, state.still_in),
        drawn=None,
        missed=False,
    )


def hidden_position(row: Sequence[Slot | SlotView], value: Any) -> int:
    position = whole_number(value, 0, len(row) - 1, phrase("The position"))
    if row[position].face_up:
        raise Refusal("face_up", phrase("That tile is already face up."))
    return position


def read_value(value: Any, top: int, dashes: bool) -> Value:
    if dashes and value == DASH:
        return DASH
    what = phrase('A call that is not "-"') if dashes else phrase("The call")
    return whole_number(value, 0, top, what)

"""What one seat, or the public, may know of a game of Da Vinci Code."""

from collections.abc import Iterator
from functools import lru_cache

from games.engine.davinci.events import Event
from games.engine.davinci.state import Phase, State, tiles_of
from games.engine.davinci.tiles import COLORS, Tile, Value, places_for
from games.engine.values import immutable, remembering_last


@immutable
class SlotView:
    id: int
    color: str
    # None where the viewer cannot see it.
    value: Value | None
    face_up: bool
    misses: tuple[Value, ...]


# Most slots look as they did a move ago, and alike from most seats.
_slot_view = lru_cache(maxsize=8192)(SlotView)


@immutable
class DrawnView:
    color: str
    value: Value | None


@immutable
class View:
    seat: int | None
    top: int
    dashes: bool
    phase: Phase
    arranging: tuple[int, ...]
    turn: int
    rows: tuple[tuple[SlotView, ...], ...]
    cracked: tuple[int, ...]
    pile: dict[str, int]
    drawn: DrawnView | None
    missed: bool
    # Where the viewer may place their drawn tile now.
    places: tuple[int, ...]
    log: tuple[Event, ...]
    events: int


def view_of(state: State, seat: int | None) -> View:
    in_pile = [tile.color for tile in state.pile]
    rows = list(_public_rows(state))
    if seat is not None:
        rows[seat] = _row_view(state, seat, seat)
    return View(
        seat=seat,
        top=state.top,
        dashes=state.dashes,
        phase=state.phase,
        arranging=state.arranging,
        turn=state.turn,
        rows=tuple(rows),
        cracked=state.cracked,
        pile={color: in_pile.count(color) for color in COLORS},
        drawn=_drawn_view(state, seat),
        missed=state.missed,
        places=_places(state, seat),
        log=state.log,
        events=state.events,
    )


def tiles_in_sight(view: View) -> Iterator[Tile]:
    for seen in (*(slot for row in view.rows for slot in row), view.drawn):
        if seen is not None and seen.value is not None:
            yield Tile(seen.color, seen.value)


@remembering_last
def _public_rows(state: State) -> tuple[tuple[SlotView, ...], ...]:
    return tuple(_row_view(state, owner, None) for owner in range(len(state.rows)))


def _row_view(state: State, owner: int, seat: int | None) -> tuple[SlotView, ...]:
    # Colors that changed places while a row was being arranged would betray a dash.
    if state.phase == "arrange" and owner != seat:
        return ()
    row = []
    for slot in state.rows[owner]:
        value = slot.tile.value if owner == seat or slot.face_up else None
        row.append(_slot_view(slot.id, slot.tile.color, value, slot.face_up, slot.misses))
    return tuple(row)


def _drawn_view(state: State, seat: int | None) -> DrawnView | None:
    if state.drawn is None:
        return None
    return DrawnView(state.drawn.color, state.drawn.value if seat == state.turn else None)


def _places(state: State, seat: int | None) -> tuple[int, ...]:
    if state.phase != "place" or seat != state.turn or state.drawn is None:
        return ()
    return places_for(state.drawn, tiles_of(state.rows[state.turn]))

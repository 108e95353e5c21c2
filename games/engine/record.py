"""Game records and their reviews, as docs/records.md describes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.engine.api import MAX_SEATS, AnyGame, JsonObject, Refusal, Verdict
from games.engine.catalog import GAMES
from games.engine.checks import a_list, an_object, is_whole, whole_number
from games.engine.history import History
from games.engine.position import Position

FORMAT = 1


class BadRecord(Exception):
    """A malformed record, or one with an illegal move."""

    def __init__(self, reason: str, move: int | None = None) -> None:
        super().__init__(reason if move is None else f"move {move}: {reason}")
        self.move = move


@dataclass(frozen=True)
class Step:
    move: int
    player: str
    verdict: Verdict


@dataclass(frozen=True)
class RecordReview:
    game: AnyGame
    players: list[str]
    winner: int | None
    steps: list[Step]

    def as_json(self) -> JsonObject:
        steps = [
            {"move": step.move, **step.verdict.facts, "sentence": str(step.verdict.sentence)}
            for step in self.steps
        ]
        return {"winner": self.winner, "steps": steps}


def review_record(record: Any) -> RecordReview:
    try:
        game, players, moves = _read_heading(an_object(record, "A record"))
        options = an_object(record.get("options", {}), '"options"')
        deal = an_object(record.get("deal"), '"deal"')
        state, shuffles = game.read_deal(options, len(players), deal)
    except Refusal as refusal:
        raise BadRecord(refusal.message) from refusal

    position = Position(game, state)
    steps = []
    for index, move in enumerate(moves):
        try:
            seat = an_object(move, "A move").get("seat")
            seat = whole_number(seat, 0, len(players) - 1, '"seat"')
            before = _ready_to_play(position, shuffles)
            position = before.after(seat, move)
        except Refusal as refusal:
            raise BadRecord(refusal.message, index) from refusal
        if verdict := before.verdict(seat, move, position):
            # Any other value is ignored, as an unknown field is.
            player = move["player"] if isinstance(move.get("player"), str) else players[seat]
            steps.append(Step(index, player, verdict))
    return RecordReview(game, players, position.status.winner, steps)


def _read_heading(record: JsonObject) -> tuple[AnyGame, list[str], list[Any]]:
    if not is_whole(record.get("format")) or record["format"] != FORMAT:
        raise Refusal("bad_value", f'"format" must be {FORMAT}.')
    key = record.get("game")
    if not isinstance(key, str) or key not in GAMES:
        raise Refusal("bad_value", f'"game" must be one of: {", ".join(GAMES)}.')
    players = a_list(record.get("players"), '"players"')
    are_names = all(isinstance(name, str) for name in players)
    fewest = GAMES[key].fewest_seats
    if not are_names or not fewest <= len(players) <= MAX_SEATS:
        raise Refusal("bad_value", f'"players" must be {fewest} to {MAX_SEATS} names.')
    return GAMES[key], players, a_list(record.get("moves"), '"moves"')


def _ready_to_play(position: Position, shuffles: list[Any]) -> Position:
    """Deal only once a move needs it, since a record may stop between rounds."""
    if not position.status.needs_shuffle:
        return position
    shuffle = shuffles.pop(0) if shuffles else None
    if shuffle is None:
        raise Refusal(
            "bad_value", "A new round starts here, or a target is due, but the deal lacks it."
        )
    return position.dealt(shuffle)


def write_record(
    history: History, players: Sequence[str], notes: Sequence[JsonObject]
) -> JsonObject | None:
    """The record of a table, or None if it never left set-up.

    `notes` holds, for each entry, the extra fields of its move.
    """
    set_up = last = history.opening()
    shuffles = [history.first_shuffle]
    moves = []
    for (before, entry, last), note in zip(history.replay(), notes, strict=True):
        if entry.shuffle is not None:
            shuffles.append(entry.shuffle)
        if before.status.setting_up:
            set_up = last
        elif entry.seat is not None:
            moves.append({"seat": entry.seat, **entry.move, **note})
    if set_up.status.setting_up:
        return None
    return {
        "format": FORMAT,
        "game": history.game.key,
        "players": list(players),
        "options": history.options,
        "deal": history.game.write_deal(set_up.state, shuffles),
        "ended_early": last.ended_early,
        "standings": list(last.standings()),
        "moves": moves,
    }

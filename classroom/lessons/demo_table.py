"""The projector's demo table: the class against a computer player. Nothing of it is stored."""

from collections.abc import Sequence
from random import Random
from typing import Any

from games.engine.api import AnyGame, JsonObject, Verdict
from games.engine.position import Position

CLASS_SEAT = 0
COMPUTER_SEAT = 1


def play_demo(
    game: AnyGame, options: JsonObject, seed: int, moves: Sequence[Any]
) -> tuple[Position, Verdict | None]:
    """Where the class's moves lead, and the verdict on the last. Raises the rules' refusal."""
    rng = Random(seed)
    position = _until_class_moves(Position.begin(game, options, game.fewest_seats), rng)
    verdict = None
    for move in moves:
        after = position.after(CLASS_SEAT, move)
        verdict = position.verdict(CLASS_SEAT, move, after)
        position = _until_class_moves(after, rng)
    return position, verdict


def _until_class_moves(position: Position, rng: Random) -> Position:
    position = position.dealt(position.shuffle(rng))
    while COMPUTER_SEAT in position.status.waiting_for:
        move = position.game.computer_move(position.view(COMPUTER_SEAT), rng)
        position = position.after(COMPUTER_SEAT, move)
        position = position.dealt(position.shuffle(rng))
    return position

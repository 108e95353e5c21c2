"""How long the referee takes over one decision, sentence included."""

import statistics
import time
from collections.abc import Iterator
from random import Random

from clients.playouts import play_out
from games.engine.api import JsonObject
from games.engine.catalog import GAMES
from games.engine.mystic.decks import DECKS
from games.engine.position import Position

DAVINCI_GAMES = 200
HANDS_PER_DECK = 1000
# The widest totals and the most signs that a teacher's own deck is likely to hold.
WIDE_DECK = {"deck": "own", "cards": " ".join(map(str, range(-999, 1000, 37))) + " ±x21"}


def run() -> dict[str, float]:
    rng = Random(1)
    decks = [*({"deck": name} for name in DECKS), WIDE_DECK]
    hands = [_fresh_hand_ms(deck, rng) for deck in decks for _ in range(HANDS_PER_DECK)]
    return {
        **_figures("davinci", list(_davinci_ms(rng))),
        **_figures("mystic", [ms for ms in hands if ms is not None]),
    }


def _davinci_ms(rng: Random) -> Iterator[float]:
    for _ in range(DAVINCI_GAMES):
        for before, entry, _ in play_out("davinci", {"dashes": True}, 4, rng).replay():
            if entry.seat is not None and (ms := _verdict_ms(before, entry.seat, entry.move)):
                yield ms


def _fresh_hand_ms(options: JsonObject, rng: Random) -> float | None:
    position = Position.begin(GAMES["mystic"], options, 2)
    position = position.dealt(position.shuffle(rng))
    for seat in (0, 1):
        position = position.after(seat, {"do": "choose", "colors": ["red"] * 3})
    position = position.after(0, {"do": "play", "card": position.view(0).hand[0]})
    return _verdict_ms(position, 1, {"do": "play", "card": position.view(1).hand[0]})


def _verdict_ms(before: Position, seat: int, move: JsonObject) -> float | None:
    after = before.after(seat, move)
    started = time.perf_counter()
    verdict = before.verdict(seat, move, after)
    return 1000 * (time.perf_counter() - started) if verdict else None


def _figures(game: str, times: list[float]) -> dict[str, float]:
    return {
        f"{game}_positions": len(times),
        f"{game}_median_ms": round(statistics.median(times), 2),
        f"{game}_p99_ms": round(statistics.quantiles(times, n=100)[98], 2),
        f"{game}_max_ms": round(max(times), 2),
    }

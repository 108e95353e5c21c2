"""How long the referee takes over one decision, sentence included."""

import statistics
import time
from collections.abc import Iterator
from random import Random
from typing import Any

from clients.playouts import play_out
from games.engine.api import JsonObject, Preset
from games.engine.arithmetic.topics import TOPICS
from games.engine.catalog import GAMES
from games.engine.mystic.decks import DECKS
from games.engine.position import Position

DAVINCI_GAMES = 200
HANDS_PER_DECK = 1000
# The widest totals and the most signs that a teacher's own deck is likely to hold.
WIDE_DECK = {"deck": "own", "cards": " ".join(map(str, range(-999, 1000, 37))) + " ±x21"}
# Hands of 16 with every form of card, and the longest matches that such cards allow.
_MIXED = "; ".join(f"{n}/{n + 3}; 0.{n}; {5 * n}%; {n}; -{n} 1/{n + 1}" for n in range(1, 14))
HARD_DECKS: dict[str, JsonObject] = {
    "sums_of_four": {"deck": "own", "cards": _MIXED, "max_match": 4, "free_signs": ["-"]},
    "all_signs": {"deck": "own", "cards": _MIXED, "max_match": 3, "free_signs": ["-", "×", "÷"]},
}


def run() -> dict[str, Any]:
    rng = Random(1)
    decks = [*({"deck": name} for name in DECKS), WIDE_DECK]
    hands = [_fresh_hand_ms(deck, rng) for deck in decks for _ in range(HANDS_PER_DECK)]
    return {
        **_figures("davinci", list(_davinci_ms(rng))),
        **_figures("mystic", [ms for ms in hands if ms is not None]),
        "topic_p99_ms": {
            each.key: _topic_p99_ms(each, rng) for each in GAMES["mystic"].topic_presets
        },
        "own_deck_p99_ms": {name: _p99_ms([options], rng) for name, options in HARD_DECKS.items()},
    }


def _topic_p99_ms(preset: Preset, rng: Random) -> float:
    levels = range(1, len(TOPICS[preset.key].levels) + 1)
    return _p99_ms([preset.options | {"level": level} for level in levels], rng)


def _p99_ms(set_ups: list[JsonObject], rng: Random) -> float:
    times = (_fresh_hand_ms(rng.choice(set_ups), rng) for _ in range(HANDS_PER_DECK))
    return round(statistics.quantiles([ms for ms in times if ms is not None], n=100)[98], 2)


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
    position = position.dealt(position.shuffle(rng))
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

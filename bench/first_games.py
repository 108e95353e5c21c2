"""The words and taps in each first game, and how long they might take a child."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import Any, NamedTuple

from games.engine.api import CHILD, COACH, JsonObject
from games.engine.catalog import GAMES
from games.engine.first_game import FirstGame, TryAgain
from games.engine.phrases import Words

WORDS_A_MINUTE = 100
SECONDS_A_TAP = 3


class Cost(NamedTuple):
    words: int
    taps: int

    @property
    def seconds(self) -> float:
        return 60 * self.words / WORDS_A_MINUTE + SECONDS_A_TAP * self.taps

    def plus(self, other: "Cost") -> "Cost":
        return Cost(self.words + other.words, self.taps + other.taps)


def run() -> dict[str, int]:
    figures = {}
    for key, game in GAMES.items():
        costs = costs_from(FirstGame.begin(game), {})
        longest = max(costs, key=lambda cost: cost.seconds)
        figures[f"{key}_longest_words"] = longest.words
        figures[f"{key}_longest_taps"] = longest.taps
        figures[f"{key}_longest_seconds"] = round(longest.seconds)
        figures[f"{key}_shortest_seconds"] = round(min(cost.seconds for cost in costs))
    return figures


def costs_from(now: FirstGame, known: dict[Any, set[Cost]]) -> set[Cost]:
    """Of every way to the end with no wrong try. It raises if a step turns down its own example."""
    step = now.step
    if step is None:
        return {cost_of(now.ending)}
    situation = _situation(now)
    if situation not in known:
        now.after(step.example)
        known[situation] = {
            cost_of(step.words, move).plus(rest)
            for move, then in accepted_moves(now)
            for rest in costs_from(then, known)
        }
    return known[situation]


def accepted_moves(now: FirstGame) -> Iterator[tuple[JsonObject, FirstGame]]:
    view = now.position.view(CHILD)
    moves = {"mystic": _mystic_moves, "davinci": _davinci_moves, "teams": _teams_moves}
    for move in moves[now.position.game.key](view):
        try:
            yield move, now.after(move)
        except TryAgain:
            continue


def _situation(now: FirstGame) -> Any:
    """All that the rest of the game depends on."""
    view = now.position.view(CHILD)
    if now.position.game.key == "mystic":
        return view.phase, view.hand, view.target, view.players
    if now.position.game.key == "teams":
        return view.step
    return view.phase, view.rows, view.drawn


def _mystic_moves(view: Any) -> Iterator[JsonObject]:
    if view.phase in ("choose", "guess"):
        for colors in product(view.palette, repeat=3):
            yield {"do": view.phase, "target": COACH, "colors": list(colors)}
    for card in view.hand:
        yield {"do": "play", "card": card}
    terms = [term for card in view.hand for term in ("+-" if card == "±" else [card])]
    for length in (1, 2, 3):
        for cards in permutations(terms, length):
            yield {"do": "match", "cards": list(cards)}


def _teams_moves(view: Any) -> Iterator[JsonObject]:
    for colors in product(view.palette, repeat=3):
        yield {"do": "guess", "colors": list(colors), "seen": view.events}
    for one, other in permutations(view.hand, 2):
        yield {"do": "match", "cards": [one, other]}
        yield {"do": "match", "cards": [one, "-", other]}
    for number in range(20):
        yield {"do": "answer", "text": str(number)}


def _davinci_moves(view: Any) -> Iterator[JsonObject]:
    yield {"do": "stop"}
    for color in view.pile:
        yield {"do": "draw", "color": color}
    for position, value in product(range(len(view.rows[COACH])), range(view.top + 1)):
        yield {"do": "guess", "target": COACH, "position": position, "value": value}


def cost_of(words: Words, move: JsonObject | None = None) -> Cost:
    return Cost(len(str(words).split()), _taps(move) if move else 0)


def _taps(move: JsonObject) -> int:
    """One for each thing chosen, and one to send it."""
    if move["do"] in ("draw", "stop"):
        return 1
    if move["do"] == "play":
        return 2
    if "value" in move:
        return 3
    return len(move.get("cards") or move.get("text") or move["colors"]) + 1

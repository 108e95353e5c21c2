"""How well the computer players play, through the real engine and their own views."""

import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, product
from random import Random
from typing import Any

from games.engine.api import SKIP, JsonObject
from games.engine.catalog import GAMES, TURN_BASED
from games.engine.davinci import bot
from games.engine.davinci.solver import count_worlds
from games.engine.davinci.view import View
from games.engine.mystic.codes import CODE_LENGTH, COLORS, Code
from games.engine.position import Position

EXPERT_GAMES = 20_000
GAMES_BETWEEN_LEVELS = 200
GOES_ON = 0.6
GAMES_A_TASK = 50

Player = Callable[[Any, Random], JsonObject]


def run() -> dict[str, Any]:
    expert = GAMES["davinci"].computer_players["expert"]
    with ProcessPoolExecutor(os.cpu_count()) as pool:

        def share(game: str, player: Player, opponent: Player, games: int) -> float:
            play = partial(wins, game, player, opponent)
            return sum(pool.map(play, range(games), chunksize=GAMES_A_TASK)) / games

        figures = {
            "mystic_expert_total": mystic_expert_total(),
            "davinci_expert_wins": share("davinci", expert, random_caller, EXPERT_GAMES),
        }
        for key, game in TURN_BASED.items():
            for (low, weaker), (high, stronger) in combinations(game.computer_players.items(), 2):
                figures[f"{key}_{high}_beats_{low}"] = share(
                    key, stronger, weaker, GAMES_BETWEEN_LEVELS
                )
    return figures


def mystic_expert_total() -> int:
    return sum(_guesses_to_break(code) for code in product(COLORS, repeat=CODE_LENGTH))


def wins(game: str, player: Player, opponent: Player, number: int) -> bool:
    """In game `number` of a series. The player moves first in every other one."""
    rng = Random(number)
    own_seat = number % 2
    position = Position.begin(GAMES[game], {}, 2)
    while not position.has_ended:
        position = position.dealt(position.shuffle(rng))
        seat = position.status.waiting_for[0]
        mover = player if seat == own_seat else opponent
        position = position.after(seat, mover(position.view(seat), rng))
    return position.status.winner == own_seat


def random_caller(view: View, rng: Random) -> JsonObject:
    """Draws either color, and calls a random possible value on a random hidden tile."""
    if view.phase not in ("guess", "again"):
        return bot.choose_move(view, rng)
    if view.phase == "again" and rng.random() >= GOES_ON:
        return bot.STOP
    counts = count_worlds(view).counts
    spot = rng.choice(list(counts))
    return bot.call(spot, rng.choice(list(counts[spot])))


def _guesses_to_break(code: Code) -> int:
    """The code's owner lets every turn go by, so the expert wins each round and its guess."""
    game = GAMES["mystic"]
    rng = Random(0)
    position = Position.begin(game, {}, 2)
    position = position.dealt(position.shuffle(rng))
    position = position.after(1, {"do": "choose", "colors": list(code)})
    while not position.has_ended:
        seat = position.status.waiting_for[0]
        # The same seed for every code, so that all meet one strategy and luck plays no part.
        move = SKIP if seat else game.computer_move(position.view(seat), Random(0), "expert")
        position = position.after(seat, move)
        position = position.dealt(position.shuffle(rng))
    return len(position.view(None).players[1].clues)

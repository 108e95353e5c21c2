"""The games on offer."""

from games.engine import davinci, mystic
from games.engine.api import AnyGame

GAMES: dict[str, AnyGame] = {
    mystic.GAME.key: mystic.GAME,
    davinci.GAME.key: davinci.GAME,
}

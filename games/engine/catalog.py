"""The games on offer."""

from games.engine import davinci, mystic, teams
from games.engine.api import AnyGame

GAMES: dict[str, AnyGame] = {
    mystic.GAME.key: mystic.GAME,
    davinci.GAME.key: davinci.GAME,
    teams.GAME.key: teams.GAME,
}
TURN_BASED = {key: game for key, game in GAMES.items() if game.team_play is None}

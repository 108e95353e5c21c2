"""Each game's measures, by the game's key."""

from analytics.learning import davinci, mystic

MEASURES_BY_GAME = {"mystic": mystic.MEASURES, "davinci": davinci.MEASURES}
MEASURES = {measure.key: measure for game in MEASURES_BY_GAME.values() for measure in game.measures}

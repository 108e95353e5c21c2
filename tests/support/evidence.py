"""What the analysis makes of one move."""

from analytics.learning import catalog
from analytics.learning.catalog import PATTERNS, SKILLS
from analytics.learning.evidence import Decision
from tests.support.games import mystic, play, then, verdict

# Cards that are in no match, so that a blind pick would seldom hit.
FILLER = [901, 902, 903]


def assessed(history, move):
    position = history.latest()
    view = position.view(position.status.waiting_for[0])
    return catalog.assess(history.game.key, Decision(view, move, verdict(history, move)))


def facing(target, *cards):
    """A game of Mystic Codes in which the player to move holds these cards."""
    hand = ["±" if card in ("+", "-") else card for card in cards]
    return then(mystic([target, 999], hand + FILLER), play(target))


def skills_of(assessment):
    return {key: each.outcome for key, each in assessment.evidence.items() if key in SKILLS}


def patterns_shown(assessment):
    evidence = assessment.evidence
    return {key for key in PATTERNS if key in evidence and evidence[key].outcome == "shown"}

"""From a decision in Da Vinci Code to evidence."""

from analytics.learning import standards
from analytics.learning.davinci import measures, skills
from analytics.learning.evidence import Assessment, Decision, Evidence
from analytics.learning.skills import Skill
from games.engine.davinci.advice import should_go_on
from games.engine.davinci.solver import Odds, Spot, blocking_tile
from games.engine.davinci.tiles import Tile, Value, all_values
from games.engine.davinci.view import View, tiles_in_sight
from games.engine.phrases import phrase

NEARLY_THE_BEST = 0.8
MAY_BE_A_BLUFF = phrase(
    "Not marked down: to the other players this call was possible, so it may be a bluff."
)
NO_BLUFF = phrase(
    "It counts as a slip: everyone could see it was impossible, so it could fool nobody."
)
# More values than this that only counting rules out are too many to talk a class through.
MOST_TO_COUNT_ALOUD = 2


def assess(decision: Decision[View]) -> Assessment:
    odds: Odds = decision.verdict.working
    is_stop = decision.verdict.kind == "stop"
    assessment = Assessment() if is_stop else _call(decision, odds)
    if is_stop and odds.best == 1:
        assessment.evidence |= skills.SURE_CALLS.test(passed=False, chance=_share_of_calls(odds, 1))
    is_right_to_go_on = should_go_on(odds) if decision.view.phase == "again" else None
    if is_right_to_go_on is not None and odds.best < 1:
        assessment.evidence |= skills.STOPPING.test(passed=is_right_to_go_on != is_stop, chance=0.5)
    assessment.evidence |= measures.counted(decision.verdict)
    return assessment


def _call(decision: Decision[View], odds: Odds) -> Assessment:
    spot, value = Spot(decision.move["target"], decision.move["position"]), decision.move["value"]
    possible = set(odds.counts[spot])
    ruled_out = _ruled_out_by(decision, spot, possible)
    # A bluff is neither right nor wrong, so it is no option for a random answer either.
    options = possible.union(*ruled_out.values())
    passed = value in possible
    assessment = Assessment(strand="guesses", is_slip=not passed)
    if value not in options:
        assessment.note = MAY_BE_A_BLUFF
        return assessment
    if decision.verdict.facts["ruled_out"] == "own" and not decision.is_private:
        assessment.note = NO_BLUFF

    evidence = skills.DEDUCTION.test(passed=passed, chance=len(possible) / len(options))
    if evidence:
        evidence |= standards.exercised(standards.PERSEVERING, standards.STRUCTURE, passed=passed)
    evidence |= _clues_used(value, options, ruled_out) | _order_pattern(value, ruled_out)
    assessment.evidence = evidence | (_choice(odds, spot, value) if passed else {})
    if possible == {value}:
        assessment.merit = _merit(ruled_out)
    return assessment


def _merit(ruled_out: dict[Skill, set[Value]]) -> float:
    """A sure call is the finer, the more kinds of clue it took."""
    kinds = sum(bool(values) for values in ruled_out.values())
    beyond_a_class = max(len(ruled_out[skills.COUNTING]) - MOST_TO_COUNT_ALOUD, 0)
    return 1 + kinds / (1 + beyond_a_class)


def _ruled_out_by(
    decision: Decision[View], spot: Spot, possible: set[Value]
) -> dict[Skill, set[Value]]:
    """The values that each skill rules out, given the simpler ones. Bluffs are in none."""
    view = decision.view
    row = view.rows[spot.seat]
    slot = row[spot.position]
    values = set(all_values(view.top, view.dashes))
    shown = {
        each.value
        for tiles in view.rows
        for each in tiles
        if each.face_up and each.color == slot.color
    }
    seen = {tile.value for tile in tiles_in_sight(view) if tile.color == slot.color}
    missed = set(slot.misses)
    misplaced = {
        each for each in values if blocking_tile(row, spot.position, Tile(slot.color, each))
    }
    # A bluff fools nobody if the whole table can see that the call is impossible.
    bluffs = set() if decision.is_private else seen - shown - missed - misplaced
    return {
        skills.SEEN_TILES: seen - bluffs,
        skills.MISSES: missed - seen,
        skills.ORDER: misplaced - missed - seen,
        skills.COUNTING: values - possible - misplaced - missed - seen,
    }


def _clues_used(value: Value, options: set[Value], ruled_out: dict[Skill, set[Value]]) -> Evidence:
    """A call that fails at one clue says nothing about the harder ones."""
    evidence: Evidence = {}
    for skill, excluded in ruled_out.items():
        chance = 1 - len(excluded) / len(options)
        evidence |= skill.test(passed=value not in excluded, chance=chance)
        if value in excluded:
            break
        options = options - excluded
    return evidence


def _order_pattern(value: Value, ruled_out: dict[Skill, set[Value]]) -> Evidence:
    # Slips in counting are left out: a child who ignores order makes those too.
    misplaced = ruled_out[skills.ORDER]
    if not misplaced or value in ruled_out[skills.COUNTING]:
        return {}
    plain_slips = misplaced | ruled_out[skills.SEEN_TILES] | ruled_out[skills.MISSES]
    return skills.IGNORED_ORDER.chance_to_show(
        is_slip=value in plain_slips,
        fits=value in misplaced,
        by_accident=len(misplaced) / len(plain_slips),
    )


def _choice(odds: Odds, spot: Spot, value: Value) -> Evidence:
    """Among the possible calls, was it a good one?"""
    skill = skills.SURE_CALLS if odds.best == 1 else skills.LIKELIEST
    bar = 1 if odds.best == 1 else NEARLY_THE_BEST * odds.best
    passed = odds.probability(spot, value) >= bar
    return skill.test(passed=passed, chance=_share_of_calls(odds, bar))


def _share_of_calls(odds: Odds, bar: float) -> float:
    """Of all possible calls, those with at least these odds."""
    calls = [count / odds.worlds for counts in odds.counts.values() for count in counts.values()]
    return sum(each >= bar for each in calls) / len(calls)

"""The referee's verdicts on Mystic Codes."""

from games.engine.api import SKIP, JsonObject, Verdict
from games.engine.mystic import words
from games.engine.mystic.cards import Card, Match, total_of
from games.engine.mystic.codes import codes_that_fit
from games.engine.mystic.solver import Matches
from games.engine.mystic.view import View


def review(before: View, move: JsonObject, after: View) -> Verdict | None:
    if move["do"] == "guess":
        return _review_guess(before, move["target"], after)
    if before.phase != "match" or move["do"] == SKIP["do"]:
        return None
    assert isinstance(before.target, int)
    if move["do"] == "match":
        return review_match(before, before.target, tuple(move["cards"]))
    if move["card"] == before.target:
        return review_match(before, before.target, (move["card"],))
    return _review_play(before, before.target, move["card"])


def review_match(view: View, target: int, match: Match) -> Verdict:
    matches = Matches(view.hand, target, view.max_match)
    total = total_of(match)
    facts = {
        "correct": total == target,
        "total": total,
        "shortest": matches.shortest,
        "longest": matches.longest,
        "cards": list(match),
        "target": target,
        "try": view.tries_used + 1,
        "tries": view.tries,
    }
    sentence = words.match_sentence(match, target, matches)
    action = words.match_action(match, target)
    return Verdict("match", facts, action, action, sentence)


def _review_play(view: View, target: int, card: Card) -> Verdict:
    matches = Matches(view.hand, target, view.max_match)
    facts = {"shortest": matches.shortest, "longest": matches.longest, "target": target}
    sentence = words.play_sentence(target, matches)
    action = words.play_action(card, target)
    return Verdict("play", facts, action, action, sentence)


def _review_guess(before: View, target: int, after: View) -> Verdict:
    earlier = before.players[target].clues
    clue = after.players[target].clues[-1]
    possible = codes_that_fit(before.palette, earlier)
    left = sum(clue.fits(code) for code in possible)
    conflict = next((old for old in earlier if not old.fits(clue.guess)), None)
    facts = {
        "correct": clue.breaks_code,
        "colors": clue.colors,
        "places": clue.places,
        "consistent": conflict is None,
        "before": len(possible),
        "after": left,
    }
    if conflict is not None:
        sentence = words.ruled_out_sentence(clue.guess, conflict)
    else:
        sentence = words.fitting_guess_sentence(clue, len(possible), left, is_first=not earlier)
    action = words.guess_action(clue)
    return Verdict("guess", facts, action, action, sentence, possible)

"""The referee's verdicts on Mystic Codes."""

from collections.abc import Sequence

from games.engine.api import SKIP, JsonObject, Verdict
from games.engine.arithmetic import Card, Match, lowest_terms, total_of, value_of
from games.engine.mystic import words
from games.engine.mystic.codes import Clue, codes_that_fit
from games.engine.mystic.view import View


def review(before: View, move: JsonObject, after: View) -> Verdict | None:
    if move["do"] == "guess":
        earlier, now = (view.players[move["target"]].clues for view in (before, after))
        return review_guess(before.palette, earlier, now[-1])
    if before.phase != "match" or move["do"] == SKIP["do"]:
        return None
    if move["do"] == "match":
        return review_match(before, tuple(move["cards"]))
    if move["card"] == before.target:
        return review_match(before, (move["card"],))
    return _review_play(before, move["card"])


def review_match(view: View, match: Match) -> Verdict:
    matches = view.matches()
    total = total_of(match)
    facts = {
        "correct": total == value_of(view.number_to_match),
        "total": lowest_terms(total),
        "shortest": matches.shortest,
        "longest": matches.longest,
        "cards": list(match),
        "target": view.target,
        "try": view.tries_used + 1,
        "tries": view.tries,
    }
    action = words.match_action(view, match)
    return Verdict("match", facts, action, action, words.match_sentence(view, match, matches))


def _review_play(view: View, card: Card) -> Verdict:
    matches = view.matches()
    facts = {"shortest": matches.shortest, "longest": matches.longest, "target": view.target}
    action = words.play_action(view, card)
    return Verdict("play", facts, action, action, words.play_sentence(view, matches))


def review_guess(palette: Sequence[str], earlier: Sequence[Clue], clue: Clue) -> Verdict:
    possible = codes_that_fit(palette, earlier)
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

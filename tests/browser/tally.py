"""What a report should say of the moves that a test made, worked out by brute force."""

from collections import Counter, defaultdict

from tests.support import brute_force


class Tally:
    def __init__(self):
        self.by_name = defaultdict(Counter)

    def note(self, name, message, move):
        findings = {"mystic": _mystic, "davinci": _davinci}[message["game"]]
        self.by_name[name].update(findings(message["view"], move))


def _mystic(view, move):
    if move["do"] == "guess":
        codes = brute_force.fitting_codes(view["palette"], view["players"][move["target"]]["clues"])
        yield "code_guesses", _certainty(move["colors"], codes)
    if view["phase"] != "match":
        return
    cards = move.get("cards") or [move["card"]]
    is_match = move["do"] == "match" or cards == [view["target"]]
    is_right = is_match and _total(cards) == view["target"]
    if is_match and view["tries_used"] == 0:
        yield "sums" if len(cards) > 1 else "same_card", "right" if is_right else "wrong"
    will_try_again = is_match and not is_right and view["tries_used"] + 1 < view["tries"]
    if not will_try_again and brute_force.match_lengths(view["hand"], view["target"], most_cards=3):
        yield "short_matches", "taken" if is_right else "missed"


def _total(cards):
    numbers = [(before, card) for before, card in zip([None, *cards], cards, strict=False)]
    return sum(
        -card if before == "-" else card for before, card in numbers if card not in ("+", "-")
    )


def _davinci(view, move):
    if move["do"] not in ("guess", "stop"):
        return
    _, counts = brute_force.tile_counts(view)
    if move["do"] == "guess":
        yield "tile_guesses", _certainty(move["value"], counts[move["target"], move["position"]])
    else:
        was_sure = any(len(values) == 1 for values in counts.values())
        yield "stops", "sure_call_left" if was_sure else "nothing_sure"


def _certainty(guess, possible):
    if guess not in possible:
        return "ruled_out"
    return "sure" if len(possible) == 1 else "possible"

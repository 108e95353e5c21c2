"""Verdicts on Mystic Codes, in words that a ten-year-old can follow."""

from games.engine.mystic.cards import Card, Match, total_of
from games.engine.mystic.codes import Clue, Code, answer
from games.engine.mystic.solver import Matches
from games.engine.words import count_of


def match_action(match: Match, target: int) -> str:
    return f"Tried {_sum(match)} for {_card(target)}"


def play_action(card: Card, target: int) -> str:
    return f"Played {_card(card)} on {_card(target)}"


def guess_action(clue: Clue) -> str:
    return f"Guessed {_code(clue.guess)} and got {_answer(clue)}"


def match_sentence(match: Match, target: int, matches: Matches) -> str:
    total = total_of(match)
    if total == target:
        if len(match) == 1:
            return f"{_card(target)} is the same as the target, so it's a match."
        return f"{_sum(match)} makes {_card(target)}, so it's a match."
    if len(match) == 1:
        slip = f"{_card(total)} is not the same as {_card(target)}."
    else:
        slip = f"{_sum(match)} makes {_card(total)}, not {_card(target)}."
    return f"{slip} {play_sentence(target, matches)}"


def play_sentence(target: int, matches: Matches) -> str:
    if not matches.shapes:
        return f"Your hand had no match for {_card(target)}."
    example = matches.simplest()
    if example is None:
        return f"Matching {_card(target)} would have taken {matches.shortest} cards or more."
    if len(example) == 1:
        return f"You could have matched it with your own {_card(target)}."
    return f"You could have matched {_card(target)} with {_sum(example)}."


def ruled_out_sentence(guess: Code, conflict: Clue) -> str:
    start = f"It can't be {_code(guess)}:"
    if guess == conflict.guess:
        return f"{start} that was already guessed, and it wasn't the code."
    would_be = answer(guess, conflict.guess)
    return (
        f"{start} then the earlier guess {_code(conflict.guess)} would have got "
        f"{_answer(would_be)}, but it got {_answer(conflict)}."
    )


def fitting_guess_sentence(clue: Clue, before: int, after: int, *, is_first: bool) -> str:
    if before == 1:
        return f"It had to be {_code(clue.guess)}: no other code fits the answers."
    if is_first:
        start = f"With no answers yet, it could be any of {before} codes."
    else:
        start = f"That was one of the {before} codes that fit the answers so far."
    if clue.breaks_code:
        return f"{start} Luck did the rest."
    return f"{start} The new answer leaves {after}."


def _card(card: Card) -> str:
    return str(card).replace("-", "−")


def _sum(match: Match) -> str:
    text = ""
    sign = "+"
    for term in match:
        if not isinstance(term, int):
            sign = "−" if term == "-" else "+"
        elif not text:
            text = _card(term)
        else:
            text += f" {sign} ({_card(term)})" if term < 0 else f" {sign} {term}"
            sign = "+"
    return text


def _code(code: Code) -> str:
    return "-".join(code)


def _answer(clue: Clue) -> str:
    return f"{count_of(clue.colors, 'color')} and {count_of(clue.places, 'place')}"

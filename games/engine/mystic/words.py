"""Verdicts on Mystic Codes, in words that a ten-year-old can follow."""

from games.engine.mystic.cards import Card, Match, total_of
from games.engine.mystic.codes import Clue, Code, answer
from games.engine.mystic.naming import answer_name, card_name, code_name, written_sum
from games.engine.mystic.solver import Matches
from games.engine.phrases import Phrase, counted, joined, phrase


def match_action(match: Match, target: int) -> Phrase:
    return phrase("Tried {sum} for {target}", sum=written_sum(match), target=card_name(target))


def play_action(card: Card, target: int) -> Phrase:
    return phrase("Played {card} on {target}", card=card_name(card), target=card_name(target))


def guess_action(clue: Clue) -> Phrase:
    return phrase(
        "Guessed {code} and got {answer}", code=code_name(clue.guess), answer=answer_name(clue)
    )


def match_sentence(match: Match, target: int, matches: Matches) -> Phrase:
    total = total_of(match)
    gaps = {"sum": written_sum(match), "total": card_name(total), "target": card_name(target)}
    if total == target:
        if len(match) == 1:
            return phrase("{target} is the same as the target, so it's a match.", **gaps)
        return phrase("{sum} makes {target}, so it's a match.", **gaps)
    if len(match) == 1:
        slip = phrase("{total} is not the same as {target}.", **gaps)
    else:
        slip = phrase("{sum} makes {total}, not {target}.", **gaps)
    return joined(slip, play_sentence(target, matches))


def play_sentence(target: int, matches: Matches) -> Phrase:
    card = card_name(target)
    if not matches.shapes:
        return phrase("Your hand had no match for {target}.", target=card)
    example = matches.simplest()
    if example is None:
        return phrase(
            "Matching {target} would have taken {many} cards or more.",
            target=card,
            many=matches.shortest,
        )
    if len(example) == 1:
        return phrase("You could have matched it with your own {target}.", target=card)
    return phrase(
        "You could have matched {target} with {sum}.", target=card, sum=written_sum(example)
    )


def ruled_out_sentence(guess: Code, conflict: Clue) -> Phrase:
    if guess == conflict.guess:
        return phrase(
            "It can't be {code}: that was already guessed, and it wasn't the code.",
            code=code_name(guess),
        )
    return phrase(
        "It can't be {code}: then the earlier guess {earlier} would have got {would_be}, "
        "but it got {answer}.",
        code=code_name(guess),
        earlier=code_name(conflict.guess),
        would_be=answer_name(answer(guess, conflict.guess)),
        answer=answer_name(conflict),
    )


def fitting_guess_sentence(clue: Clue, before: int, after: int, *, is_first: bool) -> Phrase:
    if before == 1:
        return phrase(
            "It had to be {code}: no other code fits the answers.", code=code_name(clue.guess)
        )
    if is_first:
        start = phrase("With no answers yet, it could be any of {many} codes.", many=before)
    else:
        start = phrase("That was one of the {many} codes that fit the answers so far.", many=before)
    if clue.breaks_code:
        return joined(start, phrase("Luck did the rest."))
    left = counted("The new answer leaves {count}.", "The new answer leaves {count}.", after)
    return joined(start, left)

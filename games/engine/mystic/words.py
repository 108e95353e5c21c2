"""Verdicts on Mystic Codes, in words that a ten-year-old can follow."""

from games.engine.arithmetic import Card, Match, Matches, total_of, value_of, written_total
from games.engine.mystic.codes import Clue, Code, answer
from games.engine.mystic.naming import answer_name, code_name
from games.engine.mystic.view import View
from games.engine.phrases import Phrase, counted, joined, phrase


def match_action(view: View, match: Match) -> Phrase:
    return phrase("Tried {sum} for {target}", sum=view.written(*match), target=view.target_name)


def play_action(view: View, card: Card) -> Phrase:
    return phrase("Played {card} on {target}", card=view.written(card), target=view.target_name)


def guess_action(clue: Clue) -> Phrase:
    return phrase(
        "Guessed {code} and got {answer}", code=code_name(clue.guess), answer=answer_name(clue)
    )


def match_sentence(view: View, match: Match, matches: Matches) -> Phrase:
    target = view.number_to_match
    total = view.written(written_total(match, target))
    gaps = {"sum": view.written(*match), "total": total, "target": view.target_name}
    if total_of(match) == value_of(target):
        if match == (target,):
            return phrase("{target} is the same as the target, so it's a match.", **gaps)
        if len(match) == 1:
            return phrase("{sum} is worth the same as {target}, so it's a match.", **gaps)
        return phrase("{sum} makes {target}, so it's a match.", **gaps)
    if len(match) == 1:
        slip = phrase("{total} is not the same as {target}.", **gaps)
    else:
        slip = phrase("{sum} makes {total}, not {target}.", **gaps)
    return joined(slip, play_sentence(view, matches))


def play_sentence(view: View, matches: Matches) -> Phrase:
    card = view.target_name
    if not matches.shapes:
        return phrase("Your hand had no match for {target}.", target=card)
    example = matches.simplest()
    if example is None:
        return phrase(
            "Matching {target} would have taken {many} cards or more.",
            target=card,
            many=matches.shortest,
        )
    if example == (view.target,):
        return phrase("You could have matched it with your own {target}.", target=card)
    return phrase(
        "You could have matched {target} with {sum}.", target=card, sum=view.written(*example)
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

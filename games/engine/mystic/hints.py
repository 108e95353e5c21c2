"""Hints for Mystic Codes: where to look, which clue matters, then the answer."""

from collections.abc import Sequence

from games.engine.api import Hint
from games.engine.mystic.cards import SIGN_CARD, Match, cards_in, numbers_in
from games.engine.mystic.codes import CODE_LENGTH, Clue, codes_left_after, codes_that_fit
from games.engine.mystic.naming import answer_name, card_name, code_name, written_sum
from games.engine.mystic.solver import Matches
from games.engine.mystic.view import View
from games.engine.phrases import Phrase, counted, joined, phrase


def hints(view: View, target: int | None, names: Sequence[str]) -> tuple[Hint, ...]:
    if view.phase == "guess":
        owner = target if target is not None and target in view.to_guess else view.to_guess[0]
        return tuple(Hint(each, owner) for each in _for_code(view, owner, names[owner]))
    if view.phase != "match":
        return ()
    assert isinstance(view.target, int)
    match = Matches(view.hand, view.target, view.max_match).simplest()
    if match is None:
        return _for_no_match(card_name(view.target))
    if len(match) == 1:
        return _for_same_card(view.target)
    return _for_sum(match, card_name(view.target))


def _for_no_match(target: str) -> tuple[Hint, ...]:
    return (
        Hint(
            phrase(
                "Take your cards one at a time. What would each need to make {target}?",
                target=target,
            )
        ),
        Hint(phrase("Not every hand can make the target. Can yours?")),
        Hint(
            phrase(
                "There is no short way to make {target} with your cards, so just play one.",
                target=target,
            )
        ),
    )


def _for_same_card(target: int) -> tuple[Hint, ...]:
    card = card_name(target)
    return (
        Hint(phrase("Look at your cards one at a time.")),
        Hint(phrase("One card is enough. You need no sum.")),
        Hint(
            phrase("Your {card} is the same as the target, so it is a match.", card=card),
            cards=(target,),
        ),
    )


def _for_sum(match: Match, target: str) -> tuple[Hint, ...]:
    first, *others = numbers_in(match)
    gaps = {"card": card_name(first), "target": target}
    more = counted(
        "You need {count} more number card.", "You need {count} more number cards.", len(others)
    )
    clue = joined(phrase("How far is it from {card} to {target}?", **gaps), more)
    if SIGN_CARD in cards_in(match):
        clue = joined(clue, phrase("Use a ± card to take away."))
    answer = phrase("{sum} makes {target}, so it's a match.", sum=written_sum(match), **gaps)
    return (
        Hint(phrase("Start with your {card}.", **gaps), cards=(first,)),
        Hint(clue, cards=(first,)),
        Hint(answer, cards=cards_in(match)),
    )


def _for_code(view: View, owner: int, name: str) -> tuple[Phrase, ...]:
    clues = view.players[owner].clues
    if not clues:
        opening = code_name(view.palette[:CODE_LENGTH])
        return (
            phrase("Nobody has guessed {name}’s code yet, so it could be anything.", name=name),
            phrase("A first guess is a question. Different colors tell you the most."),
            phrase("Try {code}: it tests three colors at once.", code=opening),
        )
    strongest = min(clues, key=lambda clue: len(codes_that_fit(view.palette, [clue])))
    fitting = codes_that_fit(view.palette, clues)
    best = code_name(min(fitting, key=lambda code: codes_left_after(code, fitting)))
    if len(fitting) == 1:
        answer = phrase("It has to be {code}: no other code fits the answers.", code=best)
    else:
        answer = phrase(
            "Try {code}. It is one of {many} codes that fit every answer.",
            code=best,
            many=len(fitting),
        )
    return (
        phrase("Look at the earlier guesses at {name}’s code, and their answers.", name=name),
        joined(_quoted(strongest), _colors_meaning(strongest), _places_meaning(strongest)),
        answer,
    )


def _quoted(clue: Clue) -> Phrase:
    return phrase("{code} got {answer}.", code=code_name(clue.guess), answer=answer_name(clue))


def _colors_meaning(clue: Clue) -> Phrase:
    if clue.colors == 0:
        return phrase("So none of those colors is in the code.")
    if clue.colors == CODE_LENGTH:
        return phrase("So the code has just those colors, in another order.")
    return counted(
        "So keep just {count} of those three.", "So keep just {count} of those three.", clue.colors
    )


def _places_meaning(clue: Clue) -> Phrase:
    if clue.colors == 0:
        return phrase("Use only the other colors.")
    if clue.places == 0:
        return phrase("None stays in its place.")
    return counted(
        "Exactly {count} stays in its place.", "Exactly {count} stay in their places.", clue.places
    )

"""Hints for Mystic Codes: where to look, which clue matters, then the answer."""

from collections.abc import Sequence

from games.engine.api import Hint
from games.engine.arithmetic import PLUS_MINUS, Card, Match, has_product, numbers_in
from games.engine.mystic.codes import CODE_LENGTH, Clue, codes_left_after, codes_that_fit
from games.engine.mystic.naming import answer_name, code_name
from games.engine.mystic.view import View
from games.engine.phrases import Phrase, counted, joined, phrase


def hints(view: View, target: int | None, names: Sequence[str]) -> tuple[Hint, ...]:
    if view.phase == "guess":
        owner = target if target is not None and target in view.to_guess else view.to_guess[0]
        return tuple(Hint(each, owner) for each in _for_code(view, owner, names[owner]))
    if view.phase != "match":
        return ()
    match = view.matches().simplest()
    if match is None:
        return _for_no_match(view.target_name)
    if view.target in view.hand:
        return _for_same_card(view)
    return _for_equal_card(view, match[0]) if len(match) == 1 else _for_sum(view, match)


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


def _for_same_card(view: View) -> tuple[Hint, ...]:
    card = view.target_name
    return (
        Hint(phrase("Look at your cards one at a time.")),
        Hint(phrase("One card is enough. You need no sum.")),
        Hint(
            phrase("Your {card} is the same as the target, so it is a match.", card=card),
            cards=(view.target,),
        ),
    )


def _for_equal_card(view: View, card: Card) -> tuple[Hint, ...]:
    gaps = {"sum": view.written(card), "target": view.target_name}
    return (
        Hint(phrase("One card is enough. You need no sum.")),
        Hint(phrase("How else can {target} be written?", **gaps)),
        Hint(
            phrase("{sum} is worth the same as {target}, so it's a match.", **gaps), cards=(card,)
        ),
    )


def _for_sum(view: View, match: Match) -> tuple[Hint, ...]:
    first = match[0]
    gaps = {"card": view.written(first), "target": view.target_name}
    answer = phrase("{sum} makes {target}, so it's a match.", sum=view.written(*match), **gaps)
    return (
        Hint(phrase("Start with your {card}.", **gaps), cards=(first,)),
        Hint(_way_on(view, match, gaps), cards=(first,)),
        Hint(answer, cards=view.rules.spent_by(match)),
    )


def _way_on(view: View, match: Match, gaps: dict[str, str]) -> Phrase:
    others = len(numbers_in(match)) - 1
    more = counted(
        "You need {count} more number card.", "You need {count} more number cards.", others
    )
    if has_product(match):
        if others > 1:
            return joined(more, phrase("Work out × and ÷ before + and −."))
        if "×" in match:
            return phrase("{card} times what makes {target}?", **gaps)
        return phrase("{card} divided by what makes {target}?", **gaps)
    clue = joined(phrase("How far is it from {card} to {target}?", **gaps), more)
    if PLUS_MINUS in view.rules.spent_by(match):
        return joined(clue, phrase("Use a ± card to take away."))
    return joined(clue, phrase("You will need to take away.")) if "-" in match else clue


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

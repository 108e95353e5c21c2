"""A first game of Mystic Codes: four kinds of match, one clue, and a code that follows from it."""

from games.engine.api import CHILD, COACH, JsonObject, Script, Step, Verdict
from games.engine.arithmetic import PLUS_MINUS, numbers_in, total_of, value_of
from games.engine.mystic.codes import CODE_LENGTH, Clue, Code
from games.engine.mystic.deal import begin
from games.engine.mystic.state import State
from games.engine.mystic.view import View
from games.engine.phrases import Words, joined, phrase

# Whichever cards the child plays, the coach holds the twin of the lowest one left, and then
# the sum of the last two.
_FIRST_HANDS = [[2, 3, 4, 5, 6], [2, 3, 7, 8, 9, 10, 11]]
_NEGATIVE = -2
# Only 7 - 3 makes the coach's 4. The coach holds what the negative card makes with either other.
_SECOND_HANDS = [[_NEGATIVE, 3, 5, 7, 12, PLUS_MINUS], [4, 3, 10, 11]]
_SOME_COLORS = ["red", "blue", "yellow"]


def step(view: View) -> Step:
    if view.phase == "choose":
        words = phrase("Pick 3 colors for your secret code. To win, break mine!")
        return Step(words, {"do": "choose", "colors": _SOME_COLORS})
    if view.phase == "match":
        return _match_step(view)
    if view.phase == "guess":
        return _guess_step(view.players[COACH].clues)
    if _NEGATIVE in view.hand:
        words = phrase("Play an extra card, but keep your {card}.", card=view.written(_NEGATIVE))
        return Step(words, {"do": "play", "card": view.hand[-1]}, _unless_negative_kept)
    if view.phase == "extra":
        words = phrase("A match! Now play any extra card.")
    else:
        words = phrase("Empty your hand first to earn a guess. Play any card.")
    return Step(words, {"do": "play", "card": view.hand[-1]})


def _match_step(view: View) -> Step:
    target, numbers = view.target, numbers_in(view.hand)
    example: JsonObject
    if PLUS_MINUS in view.hand:
        words = phrase(
            "Not broken yet, so new cards! A ± card can subtract: make {target}.", target=target
        )
        example = {"do": "match", "cards": [7, "-", 3]}
    elif _NEGATIVE in numbers:
        words = phrase(
            "We get {tries} tries a turn, and I missed both. "
            "A negative card takes away: make {target}.",
            tries=view.tries,
            target=target,
        )
        example = {"do": "match", "cards": [max(numbers, key=value_of), _NEGATIVE]}
    elif target in numbers:
        words = phrase("My {target} is the target. Match it with your {target}.", target=target)
        example = {"do": "play", "card": target}
    else:
        words = phrase("Cards that add up to the target match too. Make {target}!", target=target)
        example = {"do": "match", "cards": numbers}
    return Step(words, example, _unless_matched, is_shown=True)


def _unless_matched(move: JsonObject, verdict: Verdict | None) -> Words | None:
    assert verdict is not None
    if verdict.kind == "play":
        return phrase("You may play just one card, but a match empties your hand faster.")
    if verdict.facts["correct"]:
        return None
    return joined(verdict.sentence, phrase("In a real game, that uses up a try."))


def _unless_negative_kept(move: JsonObject, verdict: Verdict | None) -> Words | None:
    if move["card"] != _NEGATIVE:
        return None
    return phrase("In a real game you may, but here you need that card next.")


def _guess_step(clues: tuple[Clue, ...]) -> Step:
    if not clues:
        words = phrase("No cards left, so guess my code! Try 3 different colors.")
        return Step(words, _guess(tuple(_SOME_COLORS)), _unless_different)
    words = phrase(
        "“3 colors, 1 place” means all 3 are in my code, but only 1 is in the right place. "
        "Psst, it’s the first one, so what is my code?"
    )
    first = clues[0].guess
    return Step(words, _guess(_code_for(first)), lambda move, verdict: unless_deduced(first, move))


def _unless_different(move: JsonObject, verdict: Verdict | None) -> Words | None:
    if len(set(move["colors"])) == CODE_LENGTH:
        return None
    return phrase("A code may repeat a color, but 3 different colors will tell you more here.")


def unless_deduced(first: Code, move: JsonObject) -> Words | None:
    guess = tuple(move["colors"])
    if set(guess) != set(first):
        return phrase("“3 colors” means that the code has the same 3 colors as the first guess.")
    if guess[0] != first[0]:
        return phrase(
            "Those are the colors! The first one was in the right place, so keep it first."
        )
    if guess == first:
        return phrase("Only the first color was in the right place, so the other two must move.")
    return None


def _guess(code: Code) -> JsonObject:
    return {"do": "guess", "target": COACH, "colors": list(code)}


def _code_for(first_guess: Code) -> Code:
    """The code for which that guess gets 3 colors and 1 place."""
    first, second, third = first_guess
    return first, third, second


def coach_move(state: State) -> JsonObject:
    if state.phase == "choose":
        return {"do": "choose", "colors": _SOME_COLORS}
    hand = state.players[COACH].hand
    if state.round > 1 and state.target is None:
        return {"do": "play", "card": hand[0]}
    if state.round > 1 and state.phase == "match":
        # Wrong on purpose, until the tries run out.
        return {"do": "match", "cards": [hand[state.tries_used], hand[-1]]}
    held = tuple(numbers_in(state.players[CHILD].hand))
    return {"do": "play", "card": total_of(held) if len(held) == 2 else min(held, key=value_of)}


def stack(state: State, seat: int, move: JsonObject) -> State:
    if move["do"] == "guess" and not state.players[COACH].clues:
        return state.with_player(COACH, code=_code_for(tuple(move["colors"])))
    return state


def ending(view: View) -> Words:
    return phrase("You broke my code! The last player with an unbroken code wins.")


SCRIPT = Script[State, View](
    opening=begin({"colors": 4}, seats=2),
    shuffles=(_FIRST_HANDS, _SECOND_HANDS),
    step=step,
    coach_move=coach_move,
    stack=stack,
    ending=ending,
)

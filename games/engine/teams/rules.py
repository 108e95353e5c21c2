"""What each move of Teams does."""

from games.engine.api import LOG_LENGTH, JsonObject, Refusal
from games.engine.arithmetic import Card, Match, read_match, total_of, value_of
from games.engine.arithmetic.errors import mistaken_answers, worth
from games.engine.arithmetic.problems import Problem
from games.engine.checks import whole_number
from games.engine.mystic import codes, questions
from games.engine.mystic.events import WrongSum
from games.engine.phrases import Words, phrase
from games.engine.seats import with_item
from games.engine.teams.state import (
    FEWEST_COLORS,
    STARS_A_GUESS,
    TRIES,
    Guessed,
    Overtaken,
    Phase,
    Player,
    Solved,
    State,
)
from games.engine.teams.view import view_of
from games.engine.values import replace

MOVE_FIELDS = {
    "next": (),
    "match": ("cards",),
    "answer": ("text",),
    "show": (),
    "guess": ("colors", "seen"),
    "skip": (),
}
# A miss undoes this many right answers, so the balance stands still at four right in five.
WEIGHT_OF_A_MISS = 4
# A code that is broken within so many guesses is followed by one with another color, and one
# that takes more than twice as many by one with a color fewer.
QUICK_BREAK = 4

_WHAT_IS_DUE: dict[Phase, Words] = {
    "ready": phrase("First start your game."),
    "match": phrase("Now is the time to make the target."),
    "type": phrase("Now is the time to type an answer."),
    "shown": phrase("Now is the time to go on to the next problem."),
    "guess": phrase("Now is the time to guess a code."),
}


def apply(state: State, seat: int, move: JsonObject) -> State:
    player = state.players[seat]
    state = state.with_player(seat, step=player.step + 1, solved=None, overtaken=None)
    match move["do"], player.phase:
        case "next", "ready" | "shown":
            return state.with_player(seat, phase="deal")
        case "match", "match":
            return _match(state, seat, read_match(move["cards"]))
        case "answer", "type":
            return _answer(state, seat, move["text"])
        case "show", "match" | "type":
            return _counted(state, seat, is_right=False).with_player(seat, phase="shown")
        case "guess", "guess":
            return _guess(state, seat, move)
        case "skip", _:
            # The seat is changing hands, and nothing of its last player may stay.
            fresh = Player(step=player.step + 1)
            return replace(state, players=with_item(state.players, seat, fresh))
        case _:
            raise Refusal("wrong_phase", _WHAT_IS_DUE[player.phase])


def _match(state: State, seat: int, match: Match) -> State:
    task = state.players[seat].task
    assert task is not None
    state.options.rules.hand_after(task.hand, match)
    if total_of(match) == value_of(task.answer):
        return _right(state, seat, match, task.answer)
    return _wrong(state, seat, WrongSum.of(seat, match, task.answer))


def _answer(state: State, seat: int, text: object) -> State:
    task = state.players[seat].task
    assert task is not None
    typed = questions.answer_to(view_of(state, seat).question(), text)
    if worth(typed) == value_of(task.answer):
        return _right(state, seat, task.solution, typed)
    return _wrong(state, seat, WrongSum(seat, task.solution, task.answer, typed))


def _right(state: State, seat: int, cards: Match, total: Card) -> State:
    is_first_try = not state.players[seat].tries_used
    state = _counted(state, seat, is_right=True)
    has_guess = state.players[seat].stars == STARS_A_GUESS
    return state.with_player(
        seat,
        phase="guess" if has_guess else "deal",
        task=None,
        slip=None,
        solved=Solved(cards, total, is_first_try),
        guesses_shown=state.events,
    )


def _wrong(state: State, seat: int, slip: WrongSum) -> State:
    player = state.players[seat]
    made, believed = Problem.of(slip.cards), worth(slip.target)
    fitting = [
        error
        for error in state.options.topic.topic.errors
        if believed in map(worth, mistaken_answers(error, made))
    ]
    tries_used = player.tries_used + 1
    return _counted(state, seat, is_right=False).with_player(
        seat,
        phase=player.phase if tries_used < TRIES else "shown",
        tries_used=tries_used,
        slip=slip,
        fits=(*player.fits, *fitting),
    )


def _counted(state: State, seat: int, *, is_right: bool) -> State:
    """A second try is for learning. Its picture has helped, so it counts for nothing."""
    player = state.players[seat]
    if player.tries_used:
        return state
    return replace(state, right=state.right + is_right).with_player(
        seat,
        problems=player.problems + 1,
        right=player.right + is_right,
        stars=player.stars + is_right,
        misses_in_a_row=0 if is_right else player.misses_in_a_row + 1,
        balance=player.balance + (1 if is_right else -WEIGHT_OF_A_MISS),
    )


def _guess(state: State, seat: int, move: JsonObject) -> State:
    assert state.code is not None
    seen = whole_number(move["seen"], 0, state.events, '"seen"')
    unseen = state.events - max(seen, state.players[seat].guesses_shown)
    if unseen > len(state.clues):
        # The last code may have had other colors.
        codes.read_code(move["colors"], codes.COLORS)
        return _given_back(state, seat, "broken")
    guess = codes.read_code(move["colors"], state.palette)
    if not all(each.clue.fits(guess) for each in state.clues[len(state.clues) - unseen :]):
        return _given_back(state, seat, "ruled_out")

    clue = codes.answer(state.code, guess)
    guesses = len(state.clues) + 1
    points = 10 * max(state.colors + 3 - guesses, 1) if clue.breaks_code else 0
    event = Guessed(seat, clue, points)
    state = replace(
        state.with_player(seat, phase="deal", stars=0),
        clues=(*state.clues, event),
        points=state.points + points,
        log=(*state.log, event)[-LOG_LENGTH:],
        events=state.events + 1,
    )
    if not clue.breaks_code:
        return state
    colors = state.colors + (guesses <= QUICK_BREAK) - (guesses > 2 * QUICK_BREAK)
    colors = min(max(colors, FEWEST_COLORS), len(codes.COLORS))
    return replace(state, code=None, colors=colors, clues=(), codes=state.codes + 1)


def _given_back(state: State, seat: int, reason: Overtaken) -> State:
    return state.with_player(seat, overtaken=reason, guesses_shown=state.events)

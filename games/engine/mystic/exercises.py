"""Judging a sum or a guess at a code that is no move, and so gets no answer from the code."""

from games.engine.api import Exercises, JsonObject, Poll, Verdict
from games.engine.arithmetic import read_match, value_of
from games.engine.arithmetic.problems import Problem
from games.engine.mystic import hints, questions, snapshots, words
from games.engine.mystic.codes import codes_that_fit, read_code
from games.engine.mystic.naming import code_name
from games.engine.mystic.review import review_match
from games.engine.mystic.view import View
from games.engine.phrases import Words, phrase
from games.engine.seats import opponent


def judge(view: View, move: JsonObject) -> Verdict:
    if isinstance(view, questions.Question):
        return questions.judge(view, move["text"])
    if move["do"] == "guess":
        return _judge_guess(view, move)
    match = read_match(move["cards"])
    view.rules.hand_after(view.hand, match)
    verdict = review_match(view, match)
    verdict.facts["follows"] = verdict.facts["correct"]
    return verdict


def _judge_guess(view: View, move: JsonObject) -> Verdict:
    assert view.seat is not None
    still_in = [seat for seat, player in enumerate(view.players) if not player.is_out]
    clues = view.players[opponent(move["target"], view.seat, len(view.players), still_in)].clues
    guess = read_code(move["colors"], view.palette)
    possible = codes_that_fit(view.palette, clues)
    conflict = next((clue for clue in clues if not clue.fits(guess)), None)
    if conflict is not None:
        sentence = words.ruled_out_sentence(guess, conflict)
    elif clues:
        sentence = phrase("{code} fits every answer so far.", code=code_name(guess))
    else:
        sentence = phrase("There are no answers for that code yet, so any guess could be right.")
    facts = {"follows": conflict is None, "consistent": conflict is None, "before": len(possible)}
    action = phrase("Guessed {code}", code=code_name(guess))
    return Verdict("guess", facts, action, action, sentence, possible)


def _knowledge(view: View, move: JsonObject) -> str:
    fitting = codes_that_fit(view.palette, view.players[move["target"]].clues)
    # Answers only ever take codes away, so their number names what is known.
    return f"{move['target']}:{len(fitting)}"


def _poll(view: View) -> Poll | None:
    gives_up = phrase("I can’t find one")
    if view.phase == "guess":
        aim = {"do": "guess", "target": view.to_guess[0]}
        return Poll(phrase("Which code should we guess?"), aim, gives_up)
    # By a second try, the class has heard the referee's answer.
    if view.phase != "match" or view.tries_used or view.matches().simplest() is None:
        return None
    question = phrase("How can we make {target}?", target=view.target_name)
    return Poll(question, {"do": "match"}, gives_up)


def _answer_name(view: View, move: JsonObject) -> Words:
    if move["do"] == "guess":
        return code_name(tuple(move["colors"]))
    problem = Problem.of(read_match(move["cards"]))
    if set(problem.signs) in ({"+"}, {"×"}):
        problem = problem._replace(cards=tuple(sorted(problem.cards, key=value_of, reverse=True)))
    return view.written(*problem.match)


EXERCISES = Exercises[View](
    invites_side_guess=lambda view: view.phase == "guess",
    judge=judge,
    knowledge=_knowledge,
    snapshot=snapshots.snapshot,
    restore=snapshots.restore,
    hints=hints.hints,
    poll=_poll,
    answer_name=_answer_name,
)

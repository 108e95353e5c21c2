"""Make the target from these cards."""

from dataclasses import replace
from random import Random

from analytics.learning.evidence import MISSED, WRONG
from analytics.learning.mystic import skills, topic_skills
from analytics.learning.patterns import Pattern
from analytics.practice.kinds import hands, topic_hands
from analytics.practice.kinds.api import Kind, Order, Puzzle, Result
from analytics.practice.kinds.sources import sources_for
from games.engine import mystic
from games.engine.api import JsonObject, Verdict
from games.engine.mystic.events import WrongSum
from games.engine.mystic.snapshots import restore, snapshot
from games.engine.mystic.view import View
from games.engine.phrases import Words, phrase


def _make(order: Order, rng: Random) -> Puzzle:
    sources = [each for each in sources_for(order, order.skill) if not each.is_like_printed]
    puzzle = topic_hands.make(sources, order, rng)
    return puzzle or hands.make(order, rng)


def _probe(pattern: Pattern, order: Order, rng: Random) -> Puzzle | None:
    sources = sources_for(order)
    if sources[0].is_like_printed and pattern in skills.PATTERNS:
        return hands.probe(pattern, order, rng)
    if sources[0].is_like_printed:
        sources = sources_for(order, pattern.skill)
    return topic_hands.probe(sources, pattern, rng)


def _question(puzzle: Puzzle) -> Words:
    return phrase("Make {target} from these cards.", target=restore(puzzle.snapshot).target_name)


def _mark(puzzle: Puzzle, view: View, answer: JsonObject, verdict: Verdict) -> Result:
    if verdict.facts["follows"]:
        return Result(True, verdict.sentence, view)
    # The board explains a wrong sum itself, with a picture.
    wrong_sum = WrongSum.of(0, tuple(answer["cards"]), view.number_to_match)
    return Result(False, "", replace(view, log=(wrong_sum,), events=1, tries_used=view.tries))


def _solve(puzzle: Puzzle, view: View) -> tuple[JsonObject, Words]:
    match = view.matches().simplest()
    assert match is not None
    sentence = phrase(
        "One way to make {target} is {sum}.", target=view.target_name, sum=view.written(*match)
    )
    return {"do": "match", "cards": list(match)}, sentence


SUMS = Kind(
    key="sums",
    title=phrase("Sums"),
    rule=phrase("Tap the cards that you need. A sign goes between two numbers."),
    game=mystic.GAME,
    move="match",
    top_rung=len(hands.RUNGS) - 1,
    skills=(*(skill for skill in skills.SKILLS if skill != skills.CODES), *topic_skills.SKILLS),
    mistakes=((skills.ARITHMETIC, WRONG), (skills.NOTICING, MISSED)),
    seats=lambda view: len(view.players),
    make=_make,
    probe=_probe,
    from_move=lambda view, move: Puzzle(snapshot(view, move)),
    question=_question,
    mark=_mark,
    solve=_solve,
)

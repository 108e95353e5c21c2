"""Puzzles are solvable, take every right answer, and come at the right difficulty."""

from collections import Counter
from dataclasses import asdict
from itertools import permutations, product
from random import Random

import orjson
import pytest

from analytics.learning.catalog import PATTERNS, SKILLS
from analytics.learning.model import logistic
from analytics.learning.mystic import skills as mystic_skills
from analytics.learning.mystic.mistakes import in_match
from analytics.learning.mystic.problems import skills_tested
from analytics.learning.patterns import is_worth_checking
from analytics.practice.kinds.api import Order, Puzzle
from analytics.practice.kinds.catalog import KIND_FOR_SKILL, KINDS
from analytics.practice.kinds.ladder import rung_after
from clients.players import choose_move
from games.engine import mystic
from games.engine.api import Refusal
from games.engine.arithmetic import numbers_in
from games.engine.arithmetic.errors import ERRORS, mistaken_answers
from games.engine.arithmetic.problems import Problem
from games.engine.mystic.questions import snapshot_of
from tests.support.brute_force import code_answer, tile_counts

DECKS = [{"deck": deck} for deck in ("starter", "standard", "integers", "hundred")]
OWN_DECKS = [
    {"deck": "own", "cards": cards}
    for cards in ("5x64", "±x40", "-8x4 -7x4 -6x4 -5x4 -4x4 -3x4 -2x4 -1x4")
]


def is_accepted(kind, puzzle, move):
    view = kind.view_of(puzzle)
    return kind.mark(puzzle, view, move, kind.game.exercises.judge(view, move)).is_right


def every_rung(key, options=None):
    kind, rng = KINDS[key], Random(key)
    return [kind.make(Order(rung, options or {}), rng) for rung in range(kind.top_rung + 1)]


@pytest.mark.parametrize("options", DECKS + OWN_DECKS, ids=str)
def test_every_sum_puzzle_is_solved_by_its_own_solution_and_never_by_one_card(options):
    kind = KINDS["sums"]
    for puzzle in every_rung("sums", options):
        assert is_accepted(kind, puzzle, kind.solve(puzzle, kind.view_of(puzzle))[0])
        assert puzzle.snapshot["target"] not in puzzle.snapshot["hand"]


def test_any_cards_that_make_the_target_are_accepted_in_any_order_and_no_others():
    right = Counter()
    for rung, puzzle in enumerate(every_rung("sums")):
        hand, target = puzzle.snapshot["hand"], puzzle.snapshot["target"]
        for size in (2, 3, 4):
            for cards in set(permutations(numbers_in(hand), size)):
                sums = {cards: sum(cards)}
                if "±" in hand:
                    sums[(*cards[:-1], "-", cards[-1])] = sum(cards[:-1]) - cards[-1]
                for terms, total in sums.items():
                    move = {"do": "match", "cards": list(terms)}
                    assert is_accepted(KINDS["sums"], puzzle, move) == (total == target)
                    right[rung] += total == target
    assert min(right.values()) >= 1


@pytest.mark.parametrize("key", KINDS)
def test_the_benchmarks_simulated_child_has_a_move_in_every_kind_of_puzzle(key):
    kind = KINDS[key]
    for puzzle in every_rung(key):
        view = orjson.loads(orjson.dumps(kind.view_of(puzzle)))
        move = choose_move({"game": kind.game.key, "view": view}, Random(1), careless=0)
        assert move["do"] in (kind.move, "play")


def test_a_class_with_the_starter_deck_meets_no_negative_number():
    for puzzle in every_rung("sums", {"deck": "starter"}):
        assert min(*numbers_in(puzzle.snapshot["hand"]), puzzle.snapshot["target"]) > 0


def test_a_code_is_accepted_exactly_when_it_would_have_got_every_answer():
    for puzzle in every_rung("codes"):
        accepted = 0
        for code in product(puzzle.snapshot["palette"], repeat=3):
            clues = puzzle.snapshot["clues"]
            fits = all(code_answer(code, guess) == tuple(told) for guess, *told in clues)
            move = {"do": "guess", "target": 1, "colors": list(code)}
            assert is_accepted(KINDS["codes"], puzzle, move) == fits
            accepted += fits
        assert 1 <= accepted <= 18


def test_a_call_is_accepted_exactly_when_it_is_right_in_every_world():
    kind = KINDS["tiles"]
    for puzzle in every_rung("tiles"):
        view = kind.view_of(puzzle)
        worlds, counts = tile_counts(asdict(view))
        accepted = []
        for spot, value in product(list(counts), range(view.top + 1)):
            move = {"do": "guess", "target": spot[0], "position": spot[1], "value": value}
            is_sure = counts[spot][value] == worlds
            assert is_accepted(kind, puzzle, move) == is_sure
            accepted += [move] * is_sure
        assert accepted == [kind.solve(puzzle, view)[0]]


@pytest.mark.parametrize("key", SKILLS)
def test_any_skill_can_be_practiced_on_the_lowest_and_the_highest_rung(key):
    kind, skill = KIND_FOR_SKILL[key], SKILLS[key]
    for rung in (0, kind.top_rung):
        puzzle = kind.make(Order(rung, {}, skill), Random(key))
        move, _ = kind.solve(puzzle, kind.view_of(puzzle))
        assert is_accepted(kind, puzzle, move)
        if kind.key == "sums" and skill.family:
            assert skill in skills_tested(
                Problem.of(tuple(move["cards"])), puzzle.snapshot["target"]
            )


@pytest.mark.parametrize("key", PATTERNS)
def test_every_error_pattern_has_solvable_puzzles_that_test_it(key):
    kind, rng = KINDS["typed" if key in ERRORS else "tiles"], Random(key)
    for _ in range(3):
        puzzle = kind.probe(PATTERNS[key], Order(0, {}), rng)
        assert is_accepted(kind, puzzle, kind.solve(puzzle, kind.view_of(puzzle))[0])


MIXED_DECK = {"deck": "own", "cards": "1/2x9; 1/3x9; 0.25x9; 2x9; ×÷x4", "max_match": 3}
TOPIC_OPTIONS = [preset.options for preset in mystic.GAME.topic_presets]


@pytest.mark.parametrize("key", ["sums", "typed"])
@pytest.mark.parametrize(
    "options", [*TOPIC_OPTIONS, MIXED_DECK, *OWN_DECKS], ids=lambda each: each.get("topic")
)
def test_puzzles_come_from_any_topic_or_deck_and_are_solvable(key, options):
    kind, rng = KINDS[key], Random(1)
    for level in (1, 3, 5):
        puzzle = kind.make(Order(0, options, level=level), rng)
        assert is_accepted(kind, puzzle, kind.solve(puzzle, kind.view_of(puzzle))[0])
        assert str(kind.question(puzzle))


def test_a_puzzle_is_at_the_students_own_level():
    sums = TOPIC_OPTIONS[0]
    easy, hard = (KINDS["typed"].make(Order(0, sums, level=each), Random(1)) for each in (1, 5))
    assert (
        max(numbers_in(easy.snapshot["problem"]))
        < 10
        < 100
        < min(numbers_in(hard.snapshot["problem"]))
    )


def question(*problem, answer):
    return Puzzle(snapshot_of(problem, answer, ".", has_negatives=False))


def test_every_equal_form_of_a_typed_answer_is_right_and_the_view_does_not_hold_it():
    puzzle = question("3/4", "3/4", answer="6/4")
    for text in ("6/4", "3/2", "1 1/2", "1.50", "1,5", "150%", "6/8", "15", "3/0"):
        is_right = text not in ("6/8", "15", "3/0")
        assert is_accepted(KINDS["typed"], puzzle, {"do": "answer", "text": text}) == is_right
    assert "6/4" not in repr(KINDS["typed"].view_of(puzzle))


def test_where_the_denominator_is_given_the_numerator_is_enough():
    puzzle = question("3/4", answer="6/8")
    answers = ({"do": "answer", "text": text} for text in ("6", "6/8", "7"))
    assert [is_accepted(KINDS["typed"], puzzle, each) for each in answers] == [True, True, False]


def test_copying_the_card_is_no_answer():
    with pytest.raises(Refusal, match="another way"):
        is_accepted(KINDS["typed"], question("1/4", answer="0.25"), {"do": "answer", "text": "1/4"})


@pytest.mark.parametrize("even_odds_at", [3, 5, 8])
@pytest.mark.parametrize("steepness", [0.6, 1.5])
def test_weak_and_strong_students_both_come_to_solve_about_three_in_four(even_odds_at, steepness):
    rng = Random(even_odds_at)
    later = []
    for _ in range(40):
        results = []
        for _ in range(50):
            rung = rung_after(results, level=0, top_rung=11)
            results.append(rng.random() < logistic(steepness * (even_odds_at - rung)))
        later += results[10:]
    assert 0.7 <= sum(later) / len(later) <= 0.8


def is_flagged_after_probes(pattern, pick, rng):
    """Whether 20 probes, answered by `pick`, ever get a student flagged."""
    kind, chances = KINDS["sums"], []
    for _ in range(20):
        puzzle = kind.probe(pattern, Order(2, {}), rng)
        hand, target = puzzle.snapshot["hand"], puzzle.snapshot["target"]
        pairs = list(permutations(numbers_in(hand), 2))
        pairs += [(one, "-", other) for one, other in pairs if "±" in hand]
        made = pick([Problem.of(pair) for pair in pairs], target)
        if finding := in_match(made, target, numbers_in(hand)).get(pattern.key):
            chances.append(finding._replace(chance=max(finding.chance, puzzle.lure)))
        if is_worth_checking(chances):
            return True
    return False


@pytest.mark.parametrize("pattern", mystic_skills.PATTERNS, ids=lambda pattern: pattern.key)
def test_probes_confirm_a_real_error_and_do_not_frame_a_careless_student(pattern):
    rng = Random(pattern.key)

    def is_lure(made, target):
        return target in mistaken_answers(pattern.key, made)

    def student(is_tempting):
        def pick(sums, target):
            errs = rng.random() < 0.5
            wrong = [each for each in sums if each.total != target and is_tempting(each, target)]
            return rng.choice(wrong if errs else [each for each in sums if each.total == target])

        return pick

    careless = student(lambda made, target: is_lure(made, target) or abs(made.total - target) <= 3)
    assert sum(is_flagged_after_probes(pattern, student(is_lure), rng) for _ in range(20)) >= 16
    assert sum(is_flagged_after_probes(pattern, careless, rng) for _ in range(20)) <= 1

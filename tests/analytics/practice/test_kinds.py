"""Puzzles are solvable, take every right answer, and come at the right difficulty."""

from collections import Counter
from dataclasses import asdict
from itertools import permutations, product
from random import Random

import pytest

from analytics.learning.catalog import PATTERNS, SKILLS
from analytics.learning.model import logistic
from analytics.learning.mystic import skills as mystic_skills
from analytics.learning.mystic.mistakes import mistaken_totals, patterns_in
from analytics.learning.mystic.sums import Sum, skills_tested
from analytics.learning.patterns import is_worth_checking
from analytics.practice.kinds.api import Order
from analytics.practice.kinds.catalog import KIND_FOR_SKILL, KINDS
from analytics.practice.kinds.ladder import rung_after
from games.engine.mystic.cards import numbers_in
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
        if skill.family == "sums":
            assert skill in skills_tested(Sum.of(tuple(move["cards"]), puzzle.snapshot["target"]))


@pytest.mark.parametrize("key", PATTERNS)
def test_every_error_pattern_has_solvable_puzzles_that_test_it(key):
    kind, rng = KIND_FOR_SKILL[PATTERNS[key].skill.key], Random(key)
    for _ in range(10):
        puzzle = kind.probe(PATTERNS[key], Order(2, {}), rng)
        assert is_accepted(kind, puzzle, kind.solve(puzzle, kind.view_of(puzzle))[0])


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
        made = pick([Sum.of(pair, target) for pair in pairs])
        if finding := patterns_in(made).get(pattern.key):
            chances.append(finding._replace(chance=max(finding.chance, puzzle.lure)))
        if is_worth_checking(chances):
            return True
    return False


@pytest.mark.parametrize("pattern", mystic_skills.PATTERNS, ids=lambda pattern: pattern.key)
def test_probes_confirm_a_real_error_and_do_not_frame_a_careless_student(pattern):
    rng = Random(pattern.key)

    def is_lure(made):
        return made.target in mistaken_totals(pattern, made)

    def student(is_tempting):
        def pick(sums):
            errs = rng.random() < 0.5
            wrong = [each for each in sums if each.total != each.target and is_tempting(each)]
            return rng.choice(
                wrong if errs else [each for each in sums if each.total == each.target]
            )

        return pick

    careless = student(lambda made: is_lure(made) or abs(made.total - made.target) <= 3)
    assert sum(is_flagged_after_probes(pattern, student(is_lure), rng) for _ in range(20)) >= 16
    assert sum(is_flagged_after_probes(pattern, careless, rng) for _ in range(20)) <= 1

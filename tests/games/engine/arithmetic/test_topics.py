from random import Random

import pytest

from analytics.learning.catalog import PATTERNS
from analytics.learning.mystic.problems import standards_exercised
from bench.decks import dealt_shares  # noqa: TID251
from clients.playouts import play_out
from games.engine.api import Needs, Refusal
from games.engine.arithmetic.errors import ERRORS
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.mystic import GAME
from games.engine.position import Position
from games.engine.record import BadRecord, review_record, write_record

OPTIONS = {preset.key: preset.options for preset in GAME.topic_presets}


@pytest.mark.parametrize("key", TOPICS)
def test_at_every_level_four_turns_in_five_have_a_target_that_exercises_the_topic(key):
    for level in range(1, len(TOPICS[key].levels) + 1):
        assert dealt_shares(OPTIONS[key] | {"level": level}, games=1)["exercises_topic"] >= 0.8


@pytest.mark.parametrize("topic", TOPICS.values(), ids=TOPICS)
def test_a_topic_claims_only_the_standards_that_its_problems_exercise(topic):
    rng, exercised = Random(1), set()
    for level in topic.levels:
        for problem in filter(None, (level.draw(rng) for _ in range(60))):
            for target in level.targets(problem):
                exercised |= {each.key for each in standards_exercised(problem, target)}
    assert set(topic.standards) <= exercised


def test_every_error_belongs_to_a_topic_and_has_a_pattern_in_the_reports():
    assert {error for topic in TOPICS.values() for error in topic.errors} == set(ERRORS)
    assert set(ERRORS) <= set(PATTERNS)


@pytest.mark.parametrize("key", ["times_tables", "division_facts"])
@pytest.mark.parametrize("table", [2, 7, 12])
def test_a_chosen_times_table_is_in_every_problem(key, table):
    rng = Random(1)
    for level in range(1, 5):
        dealt = TopicChoice(TOPICS[key], level, (table,)).at()
        assert all(table in dealt.draw(rng).cards for _ in range(10))


def test_each_seat_is_dealt_at_its_own_level_and_no_view_says_which():
    position = Position.begin(GAME, OPTIONS["sums"], 2)
    easy, hard = position.shuffle(Random(1), [Needs(level=1), Needs(level=5)])
    assert max(easy) < 10 < 100 < min(hard)
    assert "level" not in repr(position.dealt([easy, hard]).view(0))


def test_targets_often_hold_the_lure_for_the_topics_error():
    assert dealt_shares(OPTIONS["unlike_denominators"], games=2)["holds_lure"] > 0.3


def record_of(history):
    return write_record(history, ["Ada", "Ben"], [{}] * len(history.entries))


@pytest.mark.parametrize("key", ["times_tables", "unlike_denominators", "signed_numbers"])
def test_a_record_lists_the_dealt_targets_and_replays_to_the_same_verdicts(key):
    history = play_out("mystic", OPTIONS[key], 2, Random(1))
    record = record_of(history)
    assert len(record["deal"]["targets"]) == len(record["deal"]["rounds"])
    verdicts = [
        before.verdict(entry.seat, entry.move, after) for before, entry, after in history.replay()
    ]
    review = review_record(record)
    assert [step.verdict for step in review.steps] == list(filter(None, verdicts))
    assert review.winner == history.latest().status.winner


@pytest.mark.parametrize(
    "change", [list.pop, lambda targets: targets.append(4), lambda targets: targets.insert(0, "±")]
)
def test_a_record_whose_targets_do_not_fit_its_moves_is_refused(change):
    record = record_of(play_out("mystic", OPTIONS["times_tables"], 2, Random(1)))
    change(record["deal"]["targets"][0])
    with pytest.raises(BadRecord, match="target"):
        review_record(record)


@pytest.mark.parametrize(
    "wrong",
    [
        {"topic": "calculus"},
        {"topic": []},
        {"level": 9},
        {"tables": [13]},
        {"max_match": None},
        {"free_signs": "×"},
    ],
)
def test_options_that_name_no_real_topic_level_or_rule_are_refused(wrong):
    with pytest.raises(Refusal):
        Position.begin(GAME, OPTIONS["times_tables"] | wrong, 2)

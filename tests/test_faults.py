"""The fault benchmark in a quick form: six students, and outages of a moment."""

import pytest

from bench.faults import audit, trials  # noqa: TID251
from bench.faults.school import hosted, laptop  # noqa: TID251
from bench.faults.timers import Timers  # noqa: TID251
from clients.waiting import wait_until
from scripts.programs import POSTGRESQL, REDIS
from tests.support.services import require

pytestmark = pytest.mark.slow

# Each game with two students, and the games of turns against a computer.
TABLES = (2, 2, 2, 1, 1)
COSTS = ("lost_moves", "doubled_moves", "stuck_tables", "unfair_timeouts", "doubled_timeouts")


def survives(school, faults):
    with trials.class_at(school, TABLES) as playing:
        for name, fault in faults.items():
            figures = trials.trial(playing, fault, seconds=0.3)
            assert [figures[cost] for cost in COSTS] == [0] * len(COSTS), (name, figures)
        # No rebuild came between the faults, so any harm to the reports is still there.
        assert audit.reports_differ(school) == 0
        assert playing.teacher.report()


def test_a_class_on_a_laptop_plays_on_through_every_fault_and_loses_nothing():
    with laptop() as school:
        survives(school, trials.ON_A_LAPTOP)
        assert "/welcome/" not in school.servers[0].output


def test_a_class_on_two_processes_plays_on_through_every_fault_and_loses_nothing():
    require(POSTGRESQL)
    require(REDIS)
    with hosted() as school:
        survives(school, trials.WHEN_HOSTED)


def test_the_audit_counts_each_kind_of_harm():
    with laptop() as school, trials.class_at(school, (2,)) as playing:
        while len(playing.acknowledged) < 8:
            assert not audit.stuck_tables(playing)
        assert not audit.come_to_rest(playing)
        playing.teacher.press("pause")
        playing.play_on()
        assert len(audit.stuck_tables(playing, seconds=0.5)) == 1
        audit.come_to_rest(playing)

        audit.wait_for_analysis(school)
        first_review = "move_id = (SELECT min(move_id) FROM analytics_review)"
        school.query(f"UPDATE analytics_review SET merit = 99 WHERE {first_review}")
        assert audit.reports_differ(school) == 1

        assert (audit.lost_moves(playing), audit.doubled_moves(playing)) == (0, 0)
        school.query("""
            INSERT INTO games_move
                (table_id, number, seat, body, made_by, aids, request_id, made_at)
            SELECT table_id, 9999, seat, body, made_by, aids, 'again', made_at
            FROM games_move WHERE table_id = 1 AND number = 1
        """)
        assert (audit.lost_moves(playing), audit.doubled_moves(playing)) == (0, 1)
        school.query("DELETE FROM games_move WHERE table_id = 1 AND number = 2")
        assert (audit.lost_moves(playing), audit.doubled_moves(playing)) == (1, 1)


def test_the_audit_counts_a_turn_that_is_skipped_too_soon_and_one_skipped_twice():
    with laptop() as school, trials.class_at(school, (2,)) as playing:
        timers = Timers(playing)
        playing.play_on()
        timers.let_one_run_low(seconds_left=15)
        playing.rest()
        for _ in range(2):
            school.query("UPDATE games_table SET due_at = waiting_since")
            wait_until(
                lambda: school.query("SELECT id FROM games_table WHERE due_at IS NULL"), "a skip"
            )
        counts = timers.count_timeouts(outage_seconds=0)
        assert counts == {"timeouts": 2, "unfair_timeouts": 1, "doubled_timeouts": 1}

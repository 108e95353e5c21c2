"""Analysis does no more for a game's last move than for its first, and stays exact."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from analytics import summarizing
from analytics.learning.tracking import Tracker
from analytics.models import StaleMark, Summary
from analytics.reviewing import review_moves
from analytics.tasks import review_tables
from clients.playouts import play_out
from games.engine.history import Entry
from games.models import Move
from tests.support.school import set_table, store_moves

HISTORY = play_out("mystic", {"hand": 8, "colors": 4}, 2, Random(1))


@pytest.fixture
def table(session):
    """All but the last two moves are made and analyzed."""
    played = set_table(session, replace(HISTORY, entries=[]))
    store_moves(played, HISTORY.entries[:-2])
    review_tables([played.pk])
    return played


def summaries():
    return list(Summary.objects.order_by("student").values("counts", "levels", "tracker"))


def from_scratch():
    summarizing.mark_all_stale()
    summarizing.summarize(summarizing.stale_students())
    return summaries()


def test_the_last_moves_are_analyzed_without_going_over_the_earlier_ones(table, monkeypatch):
    store_moves(table, HISTORY.entries[-2:])
    followed, taken = [], []
    follow, take = Entry.follow, Tracker.take_lesson

    def noted_follow(entry, position):
        followed.append(entry)
        return follow(entry, position)

    def noted_take(tracker, decisions, so_far=None):
        decisions = list(decisions)
        taken.extend(decisions)
        return take(tracker, decisions, so_far)

    with monkeypatch.context() as patch:
        patch.setattr(Entry, "follow", noted_follow)
        patch.setattr(Tracker, "take_lesson", noted_take)
        review_tables([table.pk])
    assert len(followed) == 2
    assert 1 <= len(taken) <= 2
    assert summaries() == from_scratch()


def test_evidence_that_arrives_late_takes_its_place_in_the_order_of_play(table):
    store_moves(table, HISTORY.entries[-2:])
    long_ago = table.created_at - timedelta(minutes=1)
    Move.objects.filter(number__gt=table.version - 2).update(made_at=long_ago)
    review_tables([table.pk])
    assert summaries() == from_scratch()


def test_a_summarizer_that_another_overtook_stores_nothing(table, monkeypatch):
    store_moves(table, HISTORY.entries[-2:-1])
    review_moves([table.pk])
    summarizing.mark_all_stale()
    take = Tracker.take_lesson

    def overtaken(*arguments):
        monkeypatch.undo()
        store_moves(table, HISTORY.entries[-1:])
        result = take(*arguments)
        review_tables([table.pk])
        return result

    monkeypatch.setattr(Tracker, "take_lesson", overtaken)
    summarizing.summarize(summarizing.stale_students())
    assert not StaleMark.objects.exists()
    assert summaries() == from_scratch()

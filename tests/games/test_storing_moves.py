"""Moves of many tables that share a commit or a query."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest
from django.db import connection, transaction

from clients.waiting import wait_until
from games import controls, store
from games.engine.catalog import TURN_BASED
from games.live.reader import read_tables
from games.live.writer import MoveWriter
from games.models import MadeBy, Move, Table
from tests.support.services import run_tests_on


def first_moves(count):
    changes = []
    for number in range(count):
        game = list(TURN_BASED.values())[number % len(TURN_BASED)]
        table = store.create_table(game, {}, 2, turn_seconds=[30, 30])
        position = store.history_of(table, []).opening()
        seat = position.status.waiting_for[0]
        move = game.computer_move(position.view(seat), Random(number), "medium")
        request = store.Request("first", seat, move, MadeBy.STUDENT)
        changes.append(store.prepare(table, position, request))
    return changes


async def write_together(changes):
    writer = MoveWriter()
    outcomes = await asyncio.gather(*map(writer.write, changes), return_exceptions=True)
    await writer.close()
    return outcomes


def test_every_value_of_a_batch_reads_back_as_it_was_given(db):
    changes = first_moves(4)
    store.commit(changes)
    for change in changes:
        given = vars(change.move)
        assert Move.objects.filter(table=given["table_id"]).values(*given).get() == given
        fields = change.table_fields | {"waiting_for": list(change.table_fields["waiting_for"])}
        assert Table.objects.filter(pk=given["table_id"]).values(*fields).get() == fields
        # The database must compare its times rightly, too.
        assert Table.objects.filter(due_at=fields["due_at"]).exists()
    assert Move.objects.filter(shuffle__isnull=True).count() == 4


def test_one_tables_conflict_fails_no_other_and_costs_few_commits(transactional_db, monkeypatch):
    changes = first_moves(32)
    changes[20] = replace(changes[20], revision=9)
    tries = []
    commit = store.commit
    monkeypatch.setattr(store, "commit", lambda batch: (tries.append(batch), commit(batch)))
    with ThreadPoolExecutor() as threads:
        outcomes = threads.submit(asyncio.run, write_together(changes)).result()
    assert isinstance(outcomes.pop(20), store.Outdated)
    assert outcomes == [None] * 31
    assert Move.objects.count() == Table.objects.filter(version=1).count() == 31
    assert len(tries) <= 11


def test_a_batch_holds_no_table_while_it_waits_for_one_that_an_action_has(transactional_db):
    first, second = changes = first_moves(2)
    with ThreadPoolExecutor() as threads, transaction.atomic():
        controls.locked(second.move.table_id)
        writing = threads.submit(asyncio.run, write_together(changes))
        if connection.vendor == "postgresql":
            wait_until(is_somebody_waiting, "the writer")
        controls.locked(first.move.table_id)
    assert writing.result() == [None, None]


def is_somebody_waiting():
    with connection.cursor() as cursor:
        return cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone()


def test_tables_that_are_read_together_each_get_their_own_later_moves(db):
    changes = first_moves(3)
    store.commit(changes[:2])
    moved, also_moved, unmoved = (change.move.table_id for change in changes)
    *found, erased = read_tables([(moved, 0), (moved, 1), (also_moved, 0), (unmoved, 0), (0, 0)])
    assert [(table.pk, [move.body for move in moves]) for table, moves in found] == [
        (moved, [changes[0].move.body]),
        (moved, []),
        (also_moved, [changes[1].move.body]),
        (unmoved, []),
    ]
    assert found[0][0].due_at == changes[0].table_fields["due_at"]
    assert isinstance(erased, Table.DoesNotExist)


@pytest.mark.slow
def test_batches_are_stored_alike_on_postgresql(postgresql_url):
    run_tests_on(postgresql_url, __file__)

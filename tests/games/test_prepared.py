import sys
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta
from inspect import signature
from random import Random

import pytest
from django.db import connection
from django.db.models import Q
from django.urls import get_resolver
from django.utils import timezone

from classroom.live import routing  # noqa: F401
from games import store
from games.engine.catalog import TURN_BASED
from games.models import Table
from games.prepared import prepared
from tests.support.services import run_tests_on

NOW = timezone.now()


@pytest.fixture
def tables(transactional_db):
    made = [
        store.create_table(game, game.presets[0].options, 2) for game in [*TURN_BASED.values()] * 4
    ]
    for minutes, table in enumerate(made):
        Table.objects.filter(pk=table.pk).update(waiting_since=NOW + timedelta(minutes=minutes))
    return made


def chosen(ids, game, since, is_early):
    either = Q(pk__in=ids) | Q(game=game, waiting_since__gte=since)
    return Table.objects.filter(either, ended_early=is_early).order_by("pk")


def columns(rows):
    return [[getattr(row, each.attname) for each in Table._meta.fields] for row in rows]


def test_a_prepared_query_finds_what_the_orm_finds_whatever_its_arguments(tables):
    query, rng, sizes = prepared(chosen), Random(1), set()
    for _ in range(60):
        ids = rng.choice([list, set])(each.pk for each in rng.sample(tables, rng.randrange(4)))
        game = rng.choice([*TURN_BASED, "it's %s"])
        given = (ids, game, NOW + timedelta(minutes=rng.randrange(9)), rng.random() < 0.1)
        found = query(*given)
        assert columns(found) == columns(chosen(*given))
        sizes.add(len(found))
    assert sizes >= {0, 1, 2, 3, 4}


def test_threads_that_share_a_prepared_query_each_get_their_own_rows(tables):
    by_id = prepared(lambda pk: Table.objects.filter(pk=pk).values_list("pk", flat=True))

    def found_for(table):
        try:
            return {by_id.first(table.pk) for _ in range(50)}
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(found_for, tables)) == [{table.pk} for table in tables]


def test_a_query_that_reads_the_clock_by_itself_is_refused(db):
    overdue = prepared(lambda: Table.objects.filter(due_at__lt=timezone.now()))
    with pytest.raises(TypeError, match="must be an argument"):
        overdue()


def test_every_prepared_query_of_the_product_runs_on_this_database(db):
    assert get_resolver().url_patterns
    examples = {int: 0, str: "none", bool: False, datetime: NOW, Collection[int]: [0]}
    examples[date] = NOW.date()
    apps = ("analytics.", "classroom.", "games.")
    modules = [module for name, module in list(sys.modules.items()) if name.startswith(apps)]
    queries = {each for one in modules for each in vars(one).values() if type(each) is prepared}
    assert len(queries) > 40
    for function in (query._make_queryset for query in queries):
        given = [examples[each.annotation] for each in signature(function).parameters.values()]
        assert prepared(function)(*given) == list(function(*given)), function.__name__


@pytest.mark.slow
def test_prepared_queries_find_the_same_on_postgresql(postgresql_url):
    run_tests_on(postgresql_url, __file__)

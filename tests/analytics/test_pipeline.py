"""Whatever way the analysis ran, it ends where a rebuild from the moves does."""

from dataclasses import replace
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from analytics.models import Progress, Review, StaleMark, Summary
from analytics.reviewing import review_moves
from analytics.tasks import review_backlog, review_tables
from classroom.lessons.seating.actions.seats import credit
from clients.playouts import play_out
from games.models import Table
from tests.support.history import Term
from tests.support.results import rebuilt, stored_results
from tests.support.school import set_table, store_moves

pytestmark = pytest.mark.usefixtures("already_migrated")


@pytest.mark.parametrize("game", ["mystic", "davinci"])
def test_reviewing_bit_by_bit_or_twice_gives_the_same_as_a_rebuild(session, game):
    history = play_out(game, {"hand": 6, "colors": 4}, 2, Random(1))
    table = set_table(session, replace(history, entries=[]))
    for start in range(0, len(history.entries), 7):
        store_moves(table, history.entries[start : start + 7])
        review_tables([table.pk])
    bit_by_bit = stored_results()
    assert all(bit_by_bit)

    # As if a second worker had started on the table before the first was done.
    Progress.objects.update(reviewed_through=0)
    review_tables([table.pk])
    assert stored_results() == bit_by_bit == rebuilt()


@pytest.mark.parametrize("seed", range(3))
def test_tasks_in_any_order_give_the_same_as_a_rebuild(teacher, seed):
    Term(teacher)
    tables = list(Table.objects.values_list("pk", flat=True))
    for table_id in Random(seed).sample(tables, len(tables)):
        review_tables([table_id])
    assert stored_results() == rebuilt()


def test_reassigning_an_old_game_carries_through_every_later_lesson(term):
    ada, _, _, absent = term.students
    before = stored_results()
    for seat in ada.seats.filter(table__in_session__class_session=term.sessions[0]):
        credit(seat, absent)
    assert "being brought up to date" in term.page().text
    review_backlog()
    assert [each.class_session for each in absent.summaries.all()] == term.sessions[:1]
    assert before != stored_results() == rebuilt()


def test_a_rebuild_mends_whatever_was_stored_and_shows_its_progress(term, capsys):
    sound = stored_results()
    Review.objects.update(evidence={}, sentence="lost")
    Summary.objects.filter(student=term.students[0]).update(student=term.students[3])
    call_command("rebuild_reports", stdout=StringIO())
    assert stored_results() == sound
    assert "100%" in capsys.readouterr().err


def test_a_worker_that_died_between_reviewing_and_summarizing_is_made_up_for(teacher):
    Term(teacher)
    for table in Table.objects.all():
        review_moves([table.pk])
    review_backlog()
    assert not StaleMark.objects.exists()
    assert stored_results() == rebuilt()


def test_one_bad_game_blocks_no_other(teacher):
    Term(teacher)
    broken, *sound = Table.objects.order_by("pk")
    Table.objects.filter(pk=broken.pk).update(first_shuffle=[[1], [2]])
    review_backlog()
    assert set(Review.objects.values_list("move__table", flat=True)) == {each.pk for each in sound}
    assert Summary.objects.count() == 9
    with pytest.raises(CommandError, match=f"but not: table {broken.pk} "):
        rebuilt()


def as_stored_in_english_only():
    for review in Review.objects.all():
        english = {name: str(getattr(review, name)) for name in ("action", "sentence", "note")}
        Review.objects.filter(pk=review.pk).update(**english)
    Progress.objects.update(needs_rewording=True)


def test_reviews_in_english_only_stay_readable_until_the_sweeps_have_reworded_them(
    term, monkeypatch
):
    monkeypatch.setattr("analytics.tasks.REWORDED_A_SWEEP", Table.objects.count() - 1)
    english = stored_results()
    with translation.override("es"):
        spanish = repr(stored_results())
    as_stored_in_english_only()
    with translation.override("es"):
        assert "It can't be" in repr(stored_results())
        review_backlog()
        assert repr(stored_results()) != spanish
        review_backlog()
        assert repr(stored_results()) == spanish
    assert "It can't be" not in spanish
    assert stored_results() == english


def test_a_game_that_cannot_be_reworded_keeps_its_words_and_holds_up_no_other(term):
    as_stored_in_english_only()
    before = stored_results()
    Table.objects.filter(pk=Table.objects.latest("pk").pk).update(first_shuffle=[[1], [2]])
    review_backlog()
    assert not Progress.objects.filter(needs_rewording=True).exists()
    assert stored_results() == before

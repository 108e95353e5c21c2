"""Holding what the students were told against the database, and the reports against a rebuild."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from bench.faults.browser import Browser
from bench.faults.playing import PlayingClass
from bench.faults.school import School
from clients.waiting import wait_until

PATIENCE_SECONDS = 60
_REPORTS = (
    "SELECT * FROM analytics_review",
    "SELECT student_id, class_session_id, held_at, counts, loads, levels, patterns, tracker "
    "FROM analytics_summary",
)
_BACKLOG = """
    SELECT id FROM games_table LEFT JOIN analytics_progress ON table_id = id
    WHERE version > coalesce(reviewed_through, 0)
    UNION ALL SELECT id FROM analytics_stalemark
"""
_WAITING_FOR_STUDENTS = """
    SELECT id FROM games_table WHERE (due_at IS NULL OR game = 'teams') AND ended_at IS NULL
"""


def stuck_tables(playing: PlayingClass, seconds: float = PATIENCE_SECONDS) -> set[int]:
    """The tables at which some student is shown neither a further move nor a next game."""
    versions = dict(playing.school.query("SELECT id, version FROM games_table"))

    def has_moved_on(browser: Browser) -> bool:
        seen = browser.latest
        if "table" not in seen:
            return False
        is_left_idle = (seen["table"], seen["version"]) == playing.idle_turn
        return is_left_idle or seen["version"] > versions.get(seen["table"], 0)

    def left_waiting() -> set[int]:
        return {each.latest.get("table", 0) for each in playing.browsers if not has_moved_on(each)}

    return _left_after(left_waiting, seconds)


def come_to_rest(playing: PlayingClass) -> set[int]:
    """Stops play, and gives the tables at which a move or a next game is still awaited."""
    playing.rest()

    def unsettled() -> set[int]:
        unanswered = {move["table"] for each in playing.browsers if (move := each.unanswered)}
        settled = {table for (table,) in playing.school.query(_WAITING_FOR_STUDENTS)}
        return unanswered | ({each.latest.get("table", 0) for each in playing.browsers} - settled)

    return _left_after(unsettled, PATIENCE_SECONDS)


def _left_after(tables: Callable[[], set[int]], seconds: float) -> set[int]:
    try:
        wait_until(lambda: not tables(), "every table", seconds)
    except TimeoutError:
        return tables()
    return set()


def lost_moves(playing: PlayingClass) -> int:
    """Acknowledged, or shown to anybody, but not stored."""
    acknowledged = playing.acknowledged
    shown = {
        (table, number)
        for browser in playing.browsers
        for table, version in browser.shown.copy().items()
        for number in range(1, version + 1)
    }
    stored = set(playing.school.query("SELECT table_id, number, request_id FROM games_move"))
    lost = {move[:2] for move in acknowledged - stored}
    return len(lost | (shown - {move[:2] for move in stored}))


def doubled_moves(playing: PlayingClass) -> int:
    """Students' moves that are stored without an acknowledgement of their own."""
    stored = playing.school.query(
        "SELECT table_id, number, request_id FROM games_move WHERE made_by = 'student'"
    )
    acknowledged = playing.acknowledged.intersection(stored)
    return len(stored) - len({request_id for *_, request_id in acknowledged})


def wait_for_analysis(school: School) -> None:
    wait_until(lambda: not school.query(_BACKLOG), "the worker to catch up", PATIENCE_SECONDS)


def reports_differ(school: School) -> int:
    """The reviews and summaries that a rebuild adds, changes or removes."""
    # If the worker never catches up, the rebuild adds what it left undone.
    with suppress(TimeoutError):
        wait_for_analysis(school)
    before = _report_rows(school)
    school.rebuild_reports()
    after = _report_rows(school)
    return max((before - after).total(), (after - before).total())


def _report_rows(school: School) -> Counter[str]:
    return Counter(repr(row) for sql in _REPORTS for row in school.query(sql))

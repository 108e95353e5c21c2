"""The parts of the board and the projector that change often, and the frame around them.

A section is rendered from its own facts and nothing else. So equal facts need no rendering, and
their stamp, which the HTML carries, tells any web process what a page already shows.
"""

from collections.abc import Mapping, Sequence
from hashlib import blake2s
from itertools import zip_longest
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from classroom.lessons import presets
from classroom.lessons.board.alerts import alerts_in
from classroom.lessons.board.overview import TableSummary
from classroom.lessons.board.rooms import Room
from classroom.models import ClassSession, Tournament
from games.live import outage

_BOARD = "classroom/lessons/board"
_PROJECTOR = "classroom/lessons/projector"
_SESSION_FIELDS = [each.attname for each in ClassSession._meta.fields if each.name != "revision"]


class Section(NamedTuple):
    id: str
    template: str
    facts: dict[str, Any]
    row_template: str = ""
    # Each has an `element_id`.
    rows: Sequence[Any] = ()
    # The facts that the rows are rendered with too.
    common: Mapping[str, Any] = {}

    @property
    def stamp(self) -> str:
        return stamp_of(get_language(), self)

    def html(self, shown: "Section | None" = None) -> str:
        """A row that is the same in `shown` is only named."""
        kept = {}
        if shown is not None and shown.common == self.common:
            kept = {row.element_id: row for row in shown.rows}
        rows = [
            _keep(row.element_id)
            if kept.get(row.element_id) == row
            else render_to_string(self.row_template, {**self.common, "row": row}).strip()
            for row in self.rows
        ]
        context = {**self.common, **self.facts, "stamp": self.stamp}
        context["rows"] = mark_safe("".join(rows))
        return mark_safe(render_to_string(self.template, context).strip())


class ProjectedTable(NamedTuple):
    element_id: str
    number: int
    # Each player's place (none during play), name, avatar, and whether it is a computer.
    players: list[tuple[int | None, str, str, bool]]
    has_ended: bool


class ProjectedStudent(NamedTuple):
    element_id: str
    name: str
    avatar: str


def stamp_of(*facts: object) -> str:
    return blake2s(repr(facts).encode(), digest_size=8).hexdigest()


def html_by_id(sections: list[Section], request: HttpRequest) -> dict[str, str]:
    """For a page's template. A page whose socket brings the sections keeps those that it has."""
    are_pushed = request.headers.get("Live-Region") == "frame"
    return {each.id: _keep(each.id) if are_pushed else each.html() for each in sections}


def board_sections(room: Room) -> list[Section]:
    session, tables = room.session, room.class_tables
    is_open = session.closed_at is None
    common = {"session_id": session.pk, "is_open": is_open}
    # In an outage who is online cannot be stored, so the alerts would call everybody disconnected.
    has_alerts = is_open and bool(tables) and not outage.is_on()
    solo = [table for table in room.tables if table.is_solo and not (is_open and table.has_ended)]

    def section(
        name: str, facts: dict[str, Any], row: str = "", rows: Sequence[Any] = ()
    ) -> Section:
        return Section(name, f"{_BOARD}/{name}.html", facts, f"{_BOARD}/{row}.html", rows, common)

    counts = {"joined": room.joined, "class_size": len(room.members)}
    return [
        section("alerts", {"is_shown": has_alerts}, "alert", alerts_in(room) if has_alerts else []),
        section("seating", _seating(room, bool(tables))),
        section("tables", {"has_more": room.has_more_finished}, "table", tables),
        section("solo", {}, "solo_game", solo),
        section("attendance", counts, "person", room.members),
    ]


def board_frame(room: Room, student_urls: list[str]) -> str:
    """A stamp of all that the board shows outside its sections."""
    session = room.session
    return stamp_of(
        get_language(),
        student_urls,
        [getattr(session, name) for name in _SESSION_FIELDS],
        (session.is_near_bell, session.can_keep_bell),
        (bool(room.class_tables), outage.is_on()),
        session.tournament and room.has_games_in_play,
        room.round and room.round.clock,
        room.join_request_ids and (room.join_request_ids, room.members),
    )


def projector_sections(room: Room) -> list[Section]:
    avatars = {each.name: each.avatar for each in room.members}
    tables = [_projected(table, avatars) for table in projected_tables(room)]
    # After a round everybody waits. A tournament names only those who are still playing.
    is_between_rounds = room.session.tournament or (room.round and room.round.is_over)
    waiting = [] if is_between_rounds else room.waiting
    arrivals = Section("arrivals", f"{_PROJECTOR}/_arrivals.html", {})
    if room.session.closed_at is None:
        arrivals = arrivals._replace(
            facts={
                "is_open": True,
                "joined": room.joined,
                "class_size": len(room.members),
                "has_tables": is_projecting_games(room),
            },
            row_template=f"{_PROJECTOR}/_waiting.html",
            rows=[
                ProjectedStudent(f"waiting-{each.id}", each.name, each.avatar) for each in waiting
            ],
        )
    return [
        arrivals,
        _round(room),
        Section("tables", f"{_PROJECTOR}/_tables.html", {}, f"{_PROJECTOR}/_table.html", tables),
    ]


def projector_frame(room: Room, student_urls: list[str]) -> str:
    session = room.session
    return stamp_of(
        get_language(),
        session.is_locked or (student_urls, session.join_code),
        (session.bell_at, session.paused_at, session.suspended_at, session.ended_at),
        (session.is_near_bell, is_projecting_games(room)),
        (session.tournament, session.tournament_round, session.class_game_step is None),
        session.tournament == Tournament.PODIUM and [each.name for each in room.members],
        room.round and room.round.clock,
    )


def projected_tables(room: Room) -> list[TableSummary]:
    if room.session.tournament:
        return [each for each in room.class_tables if not each.has_ended]
    with_turns = [each for each in room.class_tables if not each.is_team]
    return [each for each in with_turns if room.session.shows_standings or not each.has_ended]


def is_projecting_games(room: Room) -> bool:
    return bool(room.round or room.session.tournament or projected_tables(room))


def _round(room: Room) -> Section:
    section = Section("round", f"{_PROJECTOR}/_round.html", {})
    if room.round is None:
        return section
    total, is_ranked = room.round.total, room.session.shows_standings
    facts = {
        "session_id": room.session.pk,
        "is_over": room.round.is_over,
        "codes": total.codes,
        "right_answers": total.right_answers,
        "goal": room.round.goal,
    }
    return section._replace(
        facts=facts,
        row_template=f"{_PROJECTOR}/_team.html",
        rows=room.round.projected(is_ranked=is_ranked),
        common={"is_over": room.round.is_over},
    )


def _seating(room: Room, has_tables: bool) -> dict[str, Any]:
    session, waiting = room.session, room.waiting
    is_led = session.is_in_tournament or session.class_game_step is not None
    if session.closed_at or is_led or (has_tables and not waiting):
        return {"is_shown": False}
    return {
        "is_shown": True,
        "count": len(waiting),
        "names": [member.name for member in waiting] if has_tables else [],
        "next_game": presets.describe(session.rules, session.options),
        "table_size": session.table_size,
        "is_for_teams": session.rules.team_play is not None,
        "is_warm_up": bool(session.offers_tables and session.rules.team_play and not has_tables),
        "method": session.get_seating_display(),
    }


def _projected(table: TableSummary, avatars: Mapping[str, str]) -> ProjectedTable:
    players = [
        (place, name, avatars.get(name, ""), holder is None)
        for place, name, holder in zip_longest(table.standings, table.names, table.holders)
    ]
    players.sort(key=lambda player: player[0] or 0)
    return ProjectedTable(table.element_id, table.number, players, table.has_ended)


def _keep(element_id: str) -> str:
    return format_html('<template data-keep="{}"></template>', element_id)

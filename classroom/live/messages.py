"""What a student is shown: the lobby, or their seat's view of a table."""

import orjson

from classroom.lessons import aids
from classroom.live.places import Place, Seating
from classroom.pages.table_views import view_message
from games import clocks
from games.engine.api import JsonObject
from games.engine.position import Position
from games.models import Table


class StudentMessages:
    """For one place. What neither a move nor the clock can change is written only once."""

    def __init__(self, place: Place) -> None:
        self._session = place.session
        # A class's teams start their next game together.
        is_in_team = place.seating and place.seating.is_team and not place.seating.is_solo
        self._waits_for_teacher = place.waits_for_teacher or is_in_team
        # Changes whenever something other than a move changes what the student is shown.
        self.revision = place.session.revision + (place.seating.revision if place.seating else 0)
        constant = {"revision": self.revision, **_about_lesson(place)}
        if place.seating:
            constant |= _about_seat(place.seating)
        # The end of a JSON object, to follow the fields that change.
        self._constant = b"," + orjson.dumps(constant).removeprefix(b"{")

    def lobby(self) -> bytes:
        return self._with_lesson({"type": "lobby"})

    def view(self, seating: Seating, table: Table, position: Position, was_skipped: bool) -> bytes:
        message = view_message(position, seating.seat, seating.players)
        message["computers"] = table.computer_seats
        message["computer_level"] = table.computer_level
        message["is_out"] = table.pieces_left[seating.seat] is None
        message["skipped"] = was_skipped
        message["turn_seconds"] = clocks.seconds_left(table, seating.seat)
        if seating.is_team:
            message["team_seconds"] = clocks.seconds_until(table.due_at, table.paused_at)
        return self._with_lesson(message)

    def _with_lesson(self, message: JsonObject) -> bytes:
        message["offers_tables"] = self._session.offers_tables and not self._waits_for_teacher
        message["bell_seconds"] = self._session.seconds_to_bell
        return orjson.dumps(message).removesuffix(b"}") + self._constant


def _about_seat(seating: Seating) -> JsonObject:
    return {
        "table": seating.table_id,
        "table_number": seating.table_number,
        "covered": seating.is_covered,
        "is_solo": seating.is_solo,
        "is_team": seating.is_team,
    }


def _about_lesson(place: Place) -> JsonObject:
    session = place.session
    return {
        "name": place.label,
        "language": place.language,
        "is_pair": place.is_pair,
        "wish": place.seat_request or None,
        "lesson_game": place.next_game,
        "is_home_practice": session.is_home_practice,
        "assignments": place.work_ids,
        "allows": aids.allowed_in(session),
        "class_game_step": session.class_game_step,
        "avatars": place.avatars,
        "paused": session.paused_at is not None,
        "suspended": session.is_suspended,
        "session_ended": session.ended_at is not None,
    }

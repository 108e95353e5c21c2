"""What each open page of a teacher shows, and so what it has to be sent."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from django.utils import translation

from classroom.common.insights import ReportState
from classroom.lessons.board import sections
from classroom.lessons.board.overview import Turn
from classroom.lessons.board.rooms import Room
from classroom.lessons.board.sections import Section

Kind = Literal["board", "projector", "report"]

# Reports are the costliest pages, and during a lesson they change with every move.
REPORT_SECONDS = 2
REPORT_SECONDS_IN_PLAY = 15
# The process that answers a fetch may see another frame, for example during an outage of its own.
REPEAT_SECONDS = 15


@dataclass
class Pushed:
    sections: Callable[[Room], list[Section]]
    frame: Callable[[Room, list[str]], str]


_PUSHED = {
    "board": Pushed(sections.board_sections, sections.board_frame),
    "projector": Pushed(sections.projector_sections, sections.projector_frame),
}


class OpenPage:
    def __init__(self, kind: Kind, stamps: list[str], opened_at: float) -> None:
        """`stamps` are those in the page's HTML, with the frame's first."""
        self.kind = kind
        self.frame = self.latest_frame = stamps[0]
        self.fetched_at = opened_at
        self._stamps = set(stamps[1:])
        self._asked_for = ""
        self._rest_seconds = 0
        self._language: str | None = None
        self._sections: dict[str, Section] = {}
        self._turns: dict[int, Turn] = {}

    def news_of_room(self, room: Room, student_urls: list[str]) -> dict[str, Any]:
        """In the active language."""
        language = translation.get_language()
        if language != self._language:
            self._language, self._sections, self._turns = language, {}, {}
        pushed = _PUSHED[self.kind]
        self.latest_frame = pushed.frame(room, student_urls)
        news = {
            "sections": self._changed_sections(pushed.sections(room)),
            "tables": self._moves(room) if self.kind == "board" else [],
        }
        return {key: value for key, value in news.items() if value}

    def note_report(self, state: ReportState) -> None:
        self.latest_frame = state.stamp
        self._rest_seconds = REPORT_SECONDS_IN_PLAY if state.is_in_play else REPORT_SECONDS

    def should_fetch(self, now: float) -> bool:
        is_repeat = self.latest_frame == self._asked_for
        rest = REPEAT_SECONDS if is_repeat else self._rest_seconds
        return self.frame != self.latest_frame and now - self.fetched_at >= rest

    def note_fetch(self, now: float) -> None:
        self.frame = self._asked_for = self.latest_frame
        self.fetched_at = now

    def _changed_sections(self, latest: list[Section]) -> dict[str, str]:
        changed = {}
        for section in latest:
            shown = self._sections.get(section.id)
            if section != shown and not (shown is None and section.stamp in self._stamps):
                changed[section.id] = section.html(shown)
            self._sections[section.id] = section
        self._stamps.clear()
        return changed

    def _moves(self, room: Room) -> list[dict[str, Any]]:
        shown, self._turns = self._turns, {table.id: table.turn for table in room.tables}
        return [
            {
                "id": table.id,
                "version": table.turn.version,
                "progress": table.progress_in(self._language),
                "players": [
                    {"to_move": seat in table.to_move, "state": state}
                    for seat, state in enumerate(table.states_in(self._language))
                ],
            }
            for table in room.tables
            if table.turn != shown.get(table.id)
        ]

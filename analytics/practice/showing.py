"""A puzzle as its student sees it, before or after their answer."""

from typing import Any

from django.utils.translation import gettext as _

from analytics.practice.exercises import marked, puzzle_in
from analytics.practice.kinds.catalog import KINDS
from analytics.reports.replays import anonymous_names
from classroom.models import Exercise
from games.engine.api import MAX_SEATS, JsonObject


def shown(exercise: Exercise) -> tuple[dict[str, Any], JsonObject]:
    """A template's context, and the message for its board."""
    kind, puzzle = puzzle_in(exercise)
    view, judged = kind.view_of(puzzle), puzzle.aim
    context: dict[str, Any] = {
        "exercise": exercise,
        "kind": kind,
        "question": kind.question(puzzle),
    }
    if exercise.done_at is not None:
        judged = exercise.answer
        if not exercise.is_right:
            judged, context["solution"] = kind.solve(puzzle, view)
        if exercise.answer:
            context["result"] = result = marked(exercise, exercise.answer)
            view = result.view
    return context, _board(exercise, view) | {"judged": judged}


def _board(exercise: Exercise, view: Any) -> JsonObject:
    is_done = exercise.done_at is not None
    seats = KINDS[exercise.details["kind"]].seats(view)
    names = anonymous_names(MAX_SEATS)
    names[view.seat] = _("You")
    return {
        "type": "view",
        "table": f"puzzle-{exercise.pk}",
        "version": int(is_done),
        "game": exercise.game,
        "task": exercise.details["kind"],
        "seat": view.seat,
        "players": names[:seats],
        "waiting_for": [] if is_done else [view.seat],
        "standings": None,
        "ended_early": False,
        "watching": is_done,
        "view": view,
    }

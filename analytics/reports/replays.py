"""One moment of an ended game, as one seat saw it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from string import ascii_uppercase

from django.utils.translation import gettext as _

from classroom.pages.table_views import view_message
from games import store
from games.engine.api import Advice, JsonObject, Verdict
from games.engine.phrases import isolated
from games.engine.position import Position
from games.models import Move, Table


@dataclass(frozen=True)
class Moment:
    """The table just before a move. One past the last move is the end of the game."""

    number: int
    position: Position
    move: Move | None
    # Only for the viewer's own decisions, as nobody saw another's.
    verdict: Verdict | None
    advice: Advice


def moment_of(table: Table, seat: int, number: int, names: Sequence[str]) -> Moment:
    moves = store.moves_of(table)
    history = store.history_of(table, moves)
    if number > len(moves):
        return Moment(number, history.latest(), None, None, Advice({}))
    before, entry, after = next(islice(history.replay(), number - 1, None))
    verdict = before.verdict(seat, entry.move, after) if entry.seat == seat else None
    in_sentences = [isolated(name) for name in names]
    advice = table.rules.advise(before.view(seat), entry.move if verdict else None, in_sentences)
    return Moment(number, before, moves[number - 1], verdict, advice)


def board_at(moment: Moment, seat: int, names: list[str]) -> JsonObject:
    judged = moment.move.body if moment.verdict and moment.move else None
    return view_message(moment.position, seat, names) | {"watching": True, "judged": judged}


def anonymous_names(seats: int) -> list[str]:
    return [_("Player %(letter)s") % {"letter": each} for each in ascii_uppercase[:seats]]

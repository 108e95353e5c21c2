"""A student's own mistakes, as puzzles."""

from itertools import islice

from django.db.models import Q, QuerySet

from analytics.models import Review
from analytics.practice.kinds.api import Kind, Puzzle
from analytics.practice.kinds.catalog import KINDS
from games import store
from games.engine.arithmetic import MOST_NUMBERS_SUGGESTED


def worth_retrying(reviews: QuerySet[Review], kind: Kind | None = None) -> QuerySet[Review]:
    """The mistakes in ended games for which a right answer was within a child's reach."""
    is_mistake = Q()
    for each in [kind] if kind else KINDS.values():
        for indicator, outcome in each.mistakes:
            is_mistake |= Q(**{f"evidence__{indicator.key}__0": outcome.key})
    had_short_match = Q(facts__shortest__gte=1, facts__shortest__lte=MOST_NUMBERS_SUGGESTED)
    is_solvable = had_short_match | ~Q(facts__has_key="shortest")
    found = reviews.filter(is_mistake, is_solvable, move__table__ended_at__isnull=False)
    # A team's game has shown its player the answers to these.
    return found.exclude(kind__in=["answer", "shown"])


def as_puzzle(review: Review) -> tuple[Kind, Puzzle]:
    kind = next(each for each in KINDS.values() if _is_mistake_of(each, review))
    move = review.move
    history = store.history_of(move.table, store.moves_of(move.table))
    before, _, _ = next(islice(history.replay(), move.number - 1, None))
    return kind, kind.from_move(*history.game.exercises.alone(before.view(move.seat), move.body))


def _is_mistake_of(kind: Kind, review: Review) -> bool:
    outcomes = {key: finding[0] for key, finding in review.evidence.items()}
    return any(outcomes.get(indicator.key) == outcome.key for indicator, outcome in kind.mistakes)

"""Whether the whole installation works. Anyone may ask, so it holds totals and no error's text."""

import logging
from dataclasses import dataclass, field
from datetime import timedelta

from django import db
from django.conf import settings
from django.db.models import F, Min, Sum
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils import timezone

from analytics.exercise_reviewing import pending
from analytics.models import StaleMark
from analytics.reviewing import tables_behind
from classroom.server import advice, heartbeats, startup
from games.models import Move

logger = logging.getLogger(__name__)

LONGEST_WAIT = timedelta(minutes=5)


@dataclass(frozen=True)
class Check:
    # "ok", "unused", or a word for what is wrong. Monitors read these, so they never change.
    state: str
    figures: dict[str, int] = field(default_factory=dict)

    @property
    def is_ok(self) -> bool:
        return self.state in ("ok", "unused")


def check_server() -> dict[str, Check]:
    checks = {"database": _database(), "redis": _redis()}
    from_database = dict.fromkeys(("worker", "analysis"), Check("unknown"))
    if checks["database"].state != "down":
        try:
            from_database = {"worker": process(heartbeats.WORKER), "analysis": _analysis()}
        except db.Error:
            logger.exception("The worker and its backlog could not be checked.")
    return checks | from_database | {"disk": _disk()}


def check_proxy(request: HttpRequest) -> Check:
    """Only a request that came through the proxy can show whether it is set up well."""
    if forwarded := request.headers.get("X-Forwarded-For"):
        is_believed = request.META.get("REMOTE_ADDR", "") in forwarded
        return Check("ok" if is_believed else "untrusted")
    is_public = f"https://{request.get_host()}" == settings.PUBLIC_URL
    return Check("no_headers" if is_public else "unused")


def process(role: str) -> Check:
    silence = heartbeats.silence_of(role)
    if silence is None:
        return Check("silent")
    state = "ok" if silence < heartbeats.SILENT_AFTER else "silent"
    return Check(state, {"silent_seconds": int(silence.total_seconds())})


def _database() -> Check:
    try:
        heartbeats.silence_of(heartbeats.WEB)
    except db.Error:
        return Check("down")
    try:
        heartbeats.beat(heartbeats.WEB)
    except db.Error:
        return Check("read_only")
    return Check("ok")


def _redis() -> Check:
    if not settings.REDIS_URL:
        return Check("unused")
    return Check("down" if startup.redis_problem(patience=2) else "ok")


def _analysis() -> Check:
    first_unreviewed = (
        Move.objects.filter(table__in=tables_behind().values("pk"))
        .alias(reviewed_through=Coalesce("table__progress__reviewed_through", 0))
        .filter(number=F("reviewed_through") + 1)
    )
    now = timezone.now()
    oldest = [
        first_unreviewed.aggregate(at=Min("made_at"))["at"],
        pending().aggregate(at=Min("exercise__done_at"))["at"],
    ]
    wait = now - min(filter(None, [*oldest, now]))
    moves = tables_behind().aggregate(count=Sum("unreviewed", default=0))["count"]
    figures = {
        "moves": moves + pending().count(),
        "students": StaleMark.objects.values("student").distinct().count(),
        "oldest_seconds": int(wait.total_seconds()),
    }
    return Check("ok" if wait < LONGEST_WAIT else "behind", figures)


def _disk() -> Check:
    try:
        return Check("ok" if advice.free_megabytes() >= advice.LEAST_FREE_MB else "low")
    except OSError:
        return Check("unknown")

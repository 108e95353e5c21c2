"""What deleting rows leaves behind: in browsers' sessions, and in SQLite's files."""

import logging
from typing import Any

from django import db
from django.contrib.auth import SESSION_KEY
from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Model

from classroom import access
from classroom.common import attendance
from classroom.models import JoinRequest, SignIn, Teacher

logger = logging.getLogger(__name__)

# Rewriting the file holds up every move, so a larger one waits until nobody is online.
REWRITTEN_DURING_PLAY_BYTES = 20_000_000
WAIT_FOR_READERS_MS = 250
_NAMED_IN_SESSIONS: dict[str, type[Model]] = {
    access.SIGN_IN_KEY: SignIn,
    access.JOIN_REQUEST_KEY: JoinRequest,
}


def note_erasure() -> None:
    """In the file's header and the erasing transaction, so that no crash can lose the note."""
    if connection.vendor == "sqlite":
        _pragma(f"user_version = {_pragma('user_version') + 1}")


def wipe() -> None:
    _clean_sessions()
    transaction.on_commit(_rewrite_file)


def finish_wiping() -> None:
    """For an erasure that was cut off, or whose rewrite had to wait."""
    if connection.vendor == "sqlite" and _pragma("user_version"):
        wipe()


def is_finished() -> bool:
    return connection.vendor != "sqlite" or not _pragma("user_version")


def _clean_sessions() -> None:
    stored = list(Session.objects.all())
    # Read second, so that whatever a session names is here unless it has been deleted.
    teacher_ids = {str(each) for each in Teacher.objects.values_list("pk", flat=True)}
    contents = {session: session.get_decoded() for session in stored}
    gone = {
        key: _missing(model, {each[key] for each in contents.values() if key in each})
        for key, model in _NAMED_IN_SESSIONS.items()
    }
    for session, content in contents.items():
        kept = {key: value for key, value in content.items() if value not in gone.get(key, [])}
        # A message that waits to be shown can hold a name.
        kept.pop(SessionStorage.session_key, None)
        unchanged = Session.objects.filter(pk=session.pk, session_data=session.session_data)
        if SESSION_KEY in content and content[SESSION_KEY] not in teacher_ids:
            unchanged.delete()
        elif kept != content:
            unchanged.update(session_data=SessionStore().encode(kept))


def _missing(model: type[Model], ids: set[int]) -> set[int]:
    return ids - set(model._default_manager.only("pk").in_bulk(ids))


def _rewrite_file() -> None:
    """`secure_delete` misses the copies that rows left when they moved between pages."""
    if is_finished():
        return
    erasures = _pragma("user_version")
    size = _pragma("page_count") * _pragma("page_size")
    online = attendance.online_sign_ins(attendance.online_after())
    can_rewrite = size <= REWRITTEN_DURING_PLAY_BYTES or not online.exists()
    try:
        if can_rewrite:
            connection.cursor().execute("VACUUM")
        if _empty_log() and can_rewrite:
            with transaction.atomic():
                if _pragma("user_version") == erasures:
                    _pragma("user_version = 0")
    except db.OperationalError as error:
        logger.warning("The database file will be rewritten later: %s", error)


def _empty_log() -> bool:
    """The write-ahead log holds pages as they were. False if a reader still needs them."""
    usual_wait = _pragma("busy_timeout")
    _pragma(f"busy_timeout = {WAIT_FOR_READERS_MS}")
    try:
        return any(_pragma("wal_checkpoint(TRUNCATE)") == 0 for _ in range(3))
    finally:
        _pragma(f"busy_timeout = {usual_wait}")


def _pragma(text: str) -> Any:
    with connection.cursor() as cursor:
        row = cursor.execute(f"PRAGMA {text}").fetchone()
    return row[0] if row else None

from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from classroom import codes
from classroom.actions.errors import CannotDo
from classroom.models import ClassSession, SchoolClass, SessionTable
from classroom.signals import session_changed
from games import store
from games.engine.api import AnyGame, JsonObject


@transaction.atomic
def choose_game(school_class: SchoolClass, game: AnyGame, options: JsonObject) -> ClassSession:
    """Start a class session with this game, or set the next game of the one that is open."""
    SchoolClass.objects.select_for_update().get(pk=school_class.pk)
    session = school_class.sessions.filter(ended_at=None).first()
    if session is None:
        return school_class.sessions.create(
            join_code=_new_join_code(), game=game.key, options=options
        )
    session.game = game.key
    session.options = options
    session.save(update_fields=["game", "options"])
    return session


@transaction.atomic
def end_session(session: ClassSession) -> None:
    """End the lesson, and with it every game that is still being played."""
    lock_open_session(session)
    for table in session.tables.filter(table__ended_at=None).order_by("pk"):
        end_table(table)
    ClassSession.objects.filter(pk=session.pk).update(ended_at=timezone.now())
    mark_changed(session.pk)


def end_table(table: SessionTable) -> None:
    store.end_early(table.table_id)


def lock_open_session(session: ClassSession) -> ClassSession:
    """The session as it is now, which nobody else can change until this transaction ends."""
    session = ClassSession.objects.select_for_update().get(pk=session.pk)
    if session.ended_at is not None:
        raise CannotDo("This class session has ended.")
    return session


def mark_changed(session_id: int) -> None:
    ClassSession.objects.filter(pk=session_id).update(revision=F("revision") + 1)
    transaction.on_commit(partial(session_changed.send_robust, ClassSession, session_id=session_id))


def _new_join_code() -> str:
    in_use = ClassSession.objects.filter(ended_at=None)
    return codes.new_code(
        codes.JOIN_CODE_LENGTH, lambda code: in_use.filter(join_code=code).exists()
    )

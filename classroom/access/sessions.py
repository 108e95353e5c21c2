"""Django's sessions in the database, with their two reads prepared. Every request makes one."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.prepared import prepared


# Django signs a session with the name of its class, so another name would sign everybody out.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        found = _unexpired.first(self.session_key or "", timezone.now())
        if found is None:
            self._session_key = None
        return found

    def exists(self, session_key: str) -> bool:
        return bool(_with_key(session_key))


@prepared
def _with_key(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


@prepared
def _unexpired(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(pk=key, expire_date__gt=now)

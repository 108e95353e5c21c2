"""The Celery app. Its broker is Redis or, without that, a SQLite file of its own."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from celery import Celery
from celery.signals import worker_ready
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.project.settings")

POLL_SECONDS = 0.2
PRUNE_SECONDS = 60


def _configuration() -> dict[str, Any]:
    return {
        "broker_url": settings.REDIS_URL or _embedded_broker_url(),
        "broker_connection_retry_on_startup": True,
        "broker_connection_max_retries": None,
        "task_default_queue": "sumsleuth",
        "task_ignore_result": True,
        "worker_enable_remote_control": False,
        "worker_hijack_root_logger": False,
    }


def _queue_file() -> Path:
    return settings.DATA_HOME / "queue.sqlite3"


def _embedded_broker_url() -> str:
    # Imported late because SQLAlchemy is slow to load, and most commands never send a task.
    from kombu.transport.sqlalchemy import Transport
    from sqlalchemy import URL

    # As a transport option, this would be passed on to SQLAlchemy and raise.
    Transport.polling_interval = POLL_SECONDS
    return "sqla+" + URL.create("sqlite", database=str(_queue_file())).render_as_string()


def _prune_delivered_messages() -> None:
    """The SQLAlchemy transport only hides the messages that it has delivered."""
    with closing(sqlite3.connect(_queue_file())) as queue, queue:
        queue.execute("DELETE FROM kombu_message WHERE NOT visible")


@worker_ready.connect
def _keep_queue_small(sender: Any, **kwargs: Any) -> None:
    if not settings.REDIS_URL:
        _prune_delivered_messages()
        sender.timer.call_repeatedly(PRUNE_SECONDS, _prune_delivered_messages)


app = Celery("sumsleuth")
app.add_defaults(_configuration)
app.set_default()
app.autodiscover_tasks()

"""The wiring: settings, routes and entry points. No app imports it."""

# Every process needs this Celery app to be the default before it sends a task.
from classroom.project.celery import app as celery_app

__all__ = ["celery_app"]

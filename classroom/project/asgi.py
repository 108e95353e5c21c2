"""The entry point for any ASGI server. docs/running.md says how to deploy it."""

import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import CommandError

from classroom.project.environment import Environment, make_home


def _load() -> Any:
    make_home(Environment.read().home)
    django.setup(set_prefix=False)
    # These import models, so Django has to be set up first.
    from classroom.project import routing
    from classroom.server import startup, tuning

    # A server may import this inside its event loop, where Django allows no queries.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(startup.prepare_under_another_server).result()
    tuning.tune_for_play()
    return routing.application


try:
    application = _load()
except (CommandError, ImproperlyConfigured) as problem:
    sys.exit(str(problem))

"""Django in the benchmark's own process, on a throwaway data folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django import db
from django.core.management import call_command

from clients.server import environment


@contextmanager
def throwaway_school() -> Iterator[Path]:
    """Import anything that uses models only inside this."""
    with TemporaryDirectory() as home:
        ours = environment(Path(home), {"DJANGO_SETTINGS_MODULE": "classroom.project.settings"})
        os.environ.clear()
        os.environ.update(ours)
        django.setup()
        call_command("migrate", verbosity=0)
        try:
            yield Path(home)
        finally:
            db.connection.close()

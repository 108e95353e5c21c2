import logging
from pathlib import Path

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.utils import translation

from games.engine.phrases import translate_with
from games.transactions import queue_for_sqlite
from games.translations import compile_catalogs

logger = logging.getLogger(__name__)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        try:
            compile_catalogs(Path(self.path).parent)
        except OSError as error:
            logger.warning("Pages may be in English, as a catalog was not compiled: %s", error)
        translate_with(translation)
        connection_created.connect(queue_for_sqlite)

from django.apps import AppConfig
from django.utils import translation

from games.engine.phrases import translate_with


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        translate_with(translation)

from django.db.models import Model
from django.utils import timezone

from games.engine.api import JsonObject

FORMAT = "sumsleuth-export/1"


def heading(about: str) -> JsonObject:
    return {"format": FORMAT, "about": about, "exported_at": timezone.now()}


def fields(row: Model, *names: str) -> JsonObject:
    return {name: getattr(row, name) for name in names}

from django.db import models


class Language(models.TextChoices):
    """Each is named in itself, so that its readers can find it."""

    ENGLISH = "en", "English"
    SPANISH = "es", "Español"

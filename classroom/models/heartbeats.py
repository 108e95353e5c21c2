from django.db import models


class Heartbeat(models.Model):
    """When a kind of process, such as the worker, last showed that it is running."""

    role = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()

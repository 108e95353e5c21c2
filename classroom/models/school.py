from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.prepared import prepared


class School(models.Model):
    """What holds for every class on this server. There is at most one row."""

    name = models.CharField(max_length=120, blank=True)
    # Null to keep everything.
    chosen_retention_days = models.PositiveSmallIntegerField(null=True)
    # Empty until a teacher's browser has told it.
    time_zone = models.CharField(max_length=64, blank=True)

    @staticmethod
    def current() -> "School":
        return _stored.first() or School(pk=1)

    @property
    def retention_days(self) -> int | None:
        """The server's own setting comes before an administrator's choice."""
        fixed: int | None = settings.RETENTION_DAYS
        return fixed or self.chosen_retention_days

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    def day_of(self, moment: datetime) -> date:
        return timezone.localdate(moment, self.zone)

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, time.min, self.zone)

    @property
    def today(self) -> date:
        return self.day_of(timezone.now())


@prepared
def _stored() -> models.QuerySet[School]:
    return School.objects.all()

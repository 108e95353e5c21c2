from django.utils import timezone

from classroom.models import School


def learn_time_zone() -> None:
    """The first teacher's browser to name a zone gives the school its own."""
    zone = timezone.get_current_timezone_name()
    if zone != "UTC" and not School.current().time_zone:
        School.objects.update_or_create(pk=1, defaults={"time_zone": zone})

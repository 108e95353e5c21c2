from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.urls import reverse

from classroom.accounts.actions import INVITATION_DAYS, invite_teacher
from classroom.server import startup


class Command(BaseCommand):
    help = "Print a one-time link with which another teacher can make an account."

    def handle(self, *args: Any, **options: Any) -> None:
        startup.migrate()
        link = settings.PUBLIC_URL + reverse("welcome", args=[invite_teacher()])
        where = "" if settings.PUBLIC_URL else " Put your server's address in front of it."
        self.stdout.write(f"This link works once, within {INVITATION_DAYS} days.{where}\n{link}")

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from classroom import access
from classroom.accounts.actions import reset_link
from classroom.common.errors import CannotDo
from classroom.models import Teacher
from classroom.server import addresses, startup


class Command(BaseCommand):
    help = "Print a one-time link with which a teacher chooses a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="leave it out to list the usernames")

    def handle(self, *args: Any, **options: Any) -> None:
        startup.migrate()
        if not Teacher.objects.exists():
            raise CommandError(
                f"There is no teacher account yet (the data folder is {settings.DATA_HOME}). "
                "If there should be, run this with the same settings as the server."
            )
        if options["username"] is None:
            self._list_usernames()
        else:
            self._print_link(options["username"])

    def _list_usernames(self) -> None:
        self.stdout.write("Run this again with one of these usernames at the end:")
        for teacher in Teacher.objects.accounts().order_by("username"):
            self.stdout.write(f"  {teacher.username}")

    def _print_link(self, username: str) -> None:
        teacher = access.teacher_by_username(username)
        if teacher is None:
            raise CommandError(f'No teacher is named "{username}". Leave the name out for a list.')
        site = settings.PUBLIC_URL or f"http://localhost:{addresses.DEFAULT_PORT}"
        try:
            link = site + reset_link(None, teacher)
        except CannotDo as error:
            raise CommandError(str(error)) from error
        hours = settings.PASSWORD_RESET_TIMEOUT // 3600
        lines = [
            f"With Sumsleuth running, open this link to choose a password for {teacher.username}.",
            f"It works once, within {hours} hours.",
            "",
            f"  {link}",
        ]
        if not settings.PUBLIC_URL:
            lines += ["", f"If you open Sumsleuth at another address, put it in place of {site}."]
        self.stdout.write("\n".join(lines))

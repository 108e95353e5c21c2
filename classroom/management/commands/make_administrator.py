from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from classroom import access
from classroom.administration import actions
from classroom.server import startup


class Command(BaseCommand):
    help = "Make a teacher an administrator, and reactivate their account if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        startup.migrate()
        teacher = access.teacher_by_username(options["username"])
        if teacher is None:
            raise CommandError(
                f'No teacher is named "{options["username"]}". '
                "The reset_password command lists the usernames."
            )
        if teacher.comes_only_by_launch:
            raise CommandError(
                f"{teacher.username} has no password. Give them one with reset_password first."
            )
        actions.reactivate(None, teacher)
        actions.set_roles(None, teacher, is_administrator=True, is_coach=teacher.is_coach)
        self.stdout.write(
            f"{teacher.username} is an administrator. "
            "Their account page now leads to the school's pages."
        )

import signal
from argparse import ArgumentParser
from contextlib import nullcontext, suppress
from typing import Any

from django import db
from django.conf import settings
from django.core.management.base import BaseCommand
from django.urls import reverse

from classroom.accounts.actions import invite_teacher
from classroom.demo import school
from classroom.models import Teacher
from classroom.privacy.actions import retention
from classroom.server import addresses, advice, startup
from classroom.server.tuning import tune_for_play
from classroom.server.web import listen, web_server
from classroom.server.worker import supervised_worker


class Command(BaseCommand):
    help = "Run Sumsleuth: bring the database up to date, then serve pages, play and analysis."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        # The entry point looks for --demo by its full name, before the settings are read.
        parser.allow_abbrev = False
        parser.add_argument(
            "--host",
            default=addresses.EVERY_INTERFACE,
            help="the address to listen on (default: all of this machine's)",
        )
        parser.add_argument(
            "--port",
            type=int,
            default=addresses.DEFAULT_PORT,
            help="default %(default)s; 0 for any",
        )
        parser.add_argument(
            "--no-worker", action="store_true", help="leave analysis to a separate `worker`"
        )
        parser.add_argument(
            "--demo", action="store_true", help="open a made-up school, apart from real data"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            self._serve(options["host"], options["port"], with_worker=not options["no_worker"])

    def _serve(self, host: str, port: int, *, with_worker: bool) -> None:
        with listen(host, port) as listener:
            addresses.note_start(*listener.getsockname()[:2])
            startup.prepare_to_run()
            for line in advice.for_server(host):
                self.stderr.write(f"Warning: {line}")
            if settings.IS_DEMO:
                school.prepare()
            server = web_server()
            self._greet()
            db.connection.close()
            tune_for_play()
            with supervised_worker() if with_worker else nullcontext():
                server.run([listener])

    def _greet(self) -> None:
        site = addresses.teacher_url()
        students = " or ".join(addresses.student_urls())
        lines = [
            "Sumsleuth is running. Press Ctrl-C to stop.",
            "",
            f"  Students open:  {students or 'nothing yet: this machine is on no network'}",
            f"  Teachers open:  {site}{reverse('classes')}",
            f"  Data folder:    {settings.DATA_HOME}",
            f"  Data is kept:   {retention.in_force()}",
        ]
        if settings.IS_DEMO:
            lines += school.greeting(site)
        elif not Teacher.objects.exists():
            link = site + reverse("welcome", args=[invite_teacher()])
            lines += ["", "Make the first teacher account with this one-time link:", f"  {link}"]
        self.stdout.write("\n".join([*lines, "", ""]))

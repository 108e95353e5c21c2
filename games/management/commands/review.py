import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.record import BadRecord, RecordReview, review_record
from games.record_files import UNICODE, encoding_argument, read_record_file


class Command(BaseCommand):
    help = "Replay game records and print the referee's verdict on each decision."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a game record")
        parser.add_argument("--json", action="store_true", help="print one JSON object a file")
        parser.add_argument(
            "--encoding",
            default="",
            type=encoding_argument,
            metavar="NAME",
            help="how the files are encoded, such as cp1252 or mac-roman",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        for name in options["files"]:
            try:
                record, encoding = read_record_file(Path(name), options["encoding"])
                review = review_record(record)
            except BadRecord as error:
                raise CommandError(f"{_printable(name)}: {error}") from error
            if not options["encoding"] and encoding not in UNICODE:
                self.stderr.write(
                    f"{_printable(name)} is not Unicode, and was read as {encoding}. "
                    "If the names are wrong, give --encoding."
                )
            if options["json"]:
                self.stdout.write(json.dumps(review.as_json()))
            else:
                self._write_readable(name, review)

    def _write_readable(self, name: str, review: RecordReview) -> None:
        players = [_printable(player) for player in review.players]
        self.stdout.write(f"{_printable(name)}: {review.game.title}, with {', '.join(players)}")
        for step in review.steps:
            self.stdout.write(f"{step.move:4}  {_printable(step.player)}: {step.verdict.action}")
            self.stdout.write(f"      {step.verdict.sentence}")
        if review.winner is None:
            self.stdout.write("The record stops before anyone has won.")
        else:
            self.stdout.write(f"{players[review.winner]} won.")


def _printable(text: str) -> str:
    """Text from a file must not break a line or steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)

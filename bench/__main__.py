import json
import signal
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from bench import (
    bots,
    class_lists,
    decks,
    faults,
    first_games,
    lengths,
    lesson,
    model,
    referee,
    room,
)
from bench.faults import trials
from bench.in_process import throwaway_school
from bench.speed import moves, school
from games.engine.catalog import GAMES


def main() -> None:
    # So that a benchmark which is told to stop also stops its server.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    common = ArgumentParser(add_help=False)
    common.add_argument("--json", action="store_true", help="print one JSON line")
    parser = ArgumentParser(prog="scripts/bench")
    benchmarks = parser.add_subparsers(required=True, metavar="BENCHMARK")

    command = benchmarks.add_parser("lesson", parents=[common], help=lesson.__doc__)
    command.add_argument("--game", choices=GAMES, required=True)
    command.add_argument("--students", type=_class_size, default=30)
    command.set_defaults(run=lambda given: lesson.run(given.game, given.students))

    command = benchmarks.add_parser("room", parents=[common], help=room.__doc__)
    command.set_defaults(run=lambda given: room.run())

    command = benchmarks.add_parser("faults", parents=[common], help=faults.__doc__)
    command.set_defaults(run=lambda given: trials.run())

    command = benchmarks.add_parser("moves", parents=[common], help=moves.__doc__)
    command.set_defaults(run=lambda given: moves.run())

    command = benchmarks.add_parser("school", parents=[common], help=school.__doc__)
    command.add_argument("--students", type=_school_size, default=5000)
    command.add_argument(
        "--postgresql", action="store_true", help="with Redis and two web processes"
    )
    command.set_defaults(
        run=lambda given: school.run(given.students, on_postgresql=given.postgresql)
    )

    command = benchmarks.add_parser("referee", parents=[common], help=referee.__doc__)
    command.set_defaults(run=lambda given: referee.run())

    command = benchmarks.add_parser("bots", parents=[common], help=bots.__doc__)
    command.set_defaults(run=lambda given: bots.run())

    command = benchmarks.add_parser("decks", parents=[common], help=decks.__doc__)
    command.set_defaults(run=lambda given: decks.run())

    command = benchmarks.add_parser("class-lists", parents=[common], help=class_lists.__doc__)
    command.set_defaults(run=lambda given: class_lists.run())

    command = benchmarks.add_parser("first-games", parents=[common], help=first_games.__doc__)
    command.set_defaults(run=lambda given: first_games.run())

    command = benchmarks.add_parser("lengths", parents=[common], help=lengths.__doc__)
    command.set_defaults(run=lambda given: lengths.run())

    command = benchmarks.add_parser(
        "reports", parents=[common], help="The reports, against known abilities."
    )
    command.add_argument("--seed", type=int, default=101)
    command.set_defaults(run=lambda given: _reports(given.seed))

    command = benchmarks.add_parser(
        "dashboards", parents=[common], help="How quickly dashboards open."
    )
    command.set_defaults(run=lambda given: _dashboards())

    command = benchmarks.add_parser("model", parents=[common], help=model.__doc__)
    command.add_argument("answers", type=Path)
    command.add_argument("--predictions", type=Path, help="write a probability for each test row")
    command.set_defaults(run=lambda given: model.run(given.answers, given.predictions))

    given = parser.parse_args()
    figures = given.run(given)
    if given.json:
        print(json.dumps(figures))
    else:
        for name, value in figures.items():
            print(f"{name}: {value}")


def _reports(seed: int) -> dict[str, Any]:
    with throwaway_school():
        from bench import reports

        return reports.run(seed)


def _dashboards() -> dict[str, Any]:
    with throwaway_school() as home:
        from bench import dashboards

        return dashboards.run(home)


def _school_size(text: str) -> int:
    if not text.isdecimal() or not school.CLASS_SIZE <= int(text) <= school.MOST_STUDENTS:
        raise ArgumentTypeError(f"must be from {school.CLASS_SIZE} to {school.MOST_STUDENTS}")
    return int(text)


def _class_size(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= lesson.MOST_STUDENTS:
        raise ArgumentTypeError(f"must be a number from 1 to {lesson.MOST_STUDENTS}")
    return int(text)


if __name__ == "__main__":
    main()

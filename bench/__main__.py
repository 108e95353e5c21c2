import json
import signal
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bench import (
    bots,
    class_lists,
    decks,
    errors,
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
from bench.repeats import repeat
from bench.speed import moves, school
from games.engine.catalog import TURN_BASED

MOST_RUNS = 20


def main() -> None:
    # So that a benchmark which is told to stop also stops its server.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    common = ArgumentParser(add_help=False)
    common.add_argument("--json", action="store_true", help="print one JSON line")
    repeated = ArgumentParser(add_help=False)
    repeated.add_argument(
        "--runs", type=_number(1, MOST_RUNS), default=1, help="give their median and their worst"
    )
    parser = ArgumentParser(prog="scripts/bench")
    parser.set_defaults(runs=1)
    benchmarks = parser.add_subparsers(required=True, metavar="BENCHMARK")

    command = benchmarks.add_parser("lesson", parents=[common], help=lesson.__doc__)
    command.add_argument("--game", choices=TURN_BASED, required=True)
    command.add_argument("--students", type=_number(1, lesson.MOST_STUDENTS), default=30)
    command.set_defaults(run=lambda given: lesson.run(given.game, given.students))

    command = benchmarks.add_parser("room", parents=[common], help=room.__doc__)
    command.set_defaults(run=lambda given: room.run())

    command = benchmarks.add_parser("faults", parents=[common], help=faults.__doc__)
    command.set_defaults(run=lambda given: trials.run())

    command = benchmarks.add_parser("moves", parents=[common, repeated], help=moves.__doc__)
    command.set_defaults(run=lambda given: moves.run())

    command = benchmarks.add_parser("school", parents=[common, repeated], help=school.__doc__)
    command.add_argument(
        "--students", type=_number(school.CLASS_SIZE, school.MOST_STUDENTS), default=5000
    )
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
        "one-lesson", parents=[common], help="What one lesson shows, in Teams and in turns."
    )
    command.add_argument("--seed", type=int, default=101)
    command.set_defaults(run=lambda given: _one_lesson(given.seed))

    command = benchmarks.add_parser(
        "dashboards", parents=[common], help="How quickly dashboards open."
    )
    command.set_defaults(run=lambda given: _dashboards())

    command = benchmarks.add_parser("model", parents=[common], help=model.__doc__)
    command.add_argument("answers", type=Path)
    command.add_argument("--predictions", type=Path, help="write a probability for each test row")
    command.set_defaults(run=lambda given: model.run(given.answers, given.predictions))

    command = benchmarks.add_parser("errors", parents=[common], help=errors.__doc__)
    command.add_argument("answers", type=Path)
    command.set_defaults(run=lambda given: errors.run(given.answers))

    given = parser.parse_args()
    figures = repeat(lambda: given.run(given), given.runs)
    if given.json:
        print(json.dumps(figures))
    else:
        for name, value in figures.items():
            print(f"{name}: {value}")


def _reports(seed: int) -> dict[str, Any]:
    with throwaway_school():
        from bench import reports

        return reports.run(seed)


def _one_lesson(seed: int) -> dict[str, Any]:
    with throwaway_school():
        from bench import one_lesson

        return one_lesson.run(seed)


def _dashboards() -> dict[str, Any]:
    with throwaway_school() as home:
        from bench import dashboards

        return dashboards.run(home)


def _number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"must be a number from {least} to {most}")
        return int(text)

    return read


if __name__ == "__main__":
    main()

import json
import signal
from argparse import ArgumentParser, ArgumentTypeError

from bench import decks, lengths, lesson, referee, room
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

    command = benchmarks.add_parser("referee", parents=[common], help=referee.__doc__)
    command.set_defaults(run=lambda given: referee.run())

    command = benchmarks.add_parser("decks", parents=[common], help=decks.__doc__)
    command.set_defaults(run=lambda given: decks.run())

    command = benchmarks.add_parser("lengths", parents=[common], help=lengths.__doc__)
    command.set_defaults(run=lambda given: lengths.run())

    given = parser.parse_args()
    figures = given.run(given)
    if given.json:
        print(json.dumps(figures))
    else:
        for name, value in figures.items():
            print(f"{name}: {value}")


def _class_size(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= lesson.MOST_STUDENTS:
        raise ArgumentTypeError(f"must be a number from 1 to {lesson.MOST_STUDENTS}")
    return int(text)


main()

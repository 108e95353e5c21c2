"""The `sumsleuth` command, which `manage.py` also runs."""

import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from classroom.project.environment import Environment, make_home, use_demo_school
from classroom.server.tuning import tune_for_start

_NEED_NO_DATA_FOLDER = {"review", "help", "--help", "-h", "version", "--version"}


def main() -> None:
    tune_for_start()
    os.environ["DJANGO_SETTINGS_MODULE"] = "classroom.project.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Not every console can show every name, or a minus sign.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
            use_demo_school()
        environment = Environment.read()
        if _needs_data_folder(sys.argv[1:]):
            make_home(environment.home)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)


def _needs_data_folder(arguments: list[str]) -> bool:
    command = arguments[0] if arguments else "help"
    if command == "import_roster":
        return any(argument.partition("=")[0] == "--class" for argument in arguments)
    return command not in _NEED_NO_DATA_FOLDER


if __name__ == "__main__":
    main()

"""Reads a class list in a process of its own, which is ended if it takes too much.

A small file can ask a spreadsheet library for gigabytes, or crash it. That must not touch play.
"""

import gettext
import logging
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any

import psutil

from classroom.roster import limits
from classroom.roster.errors import BadRoster
from classroom.roster.finding import table_in_text
from classroom.roster.school.lists import SchoolList
from classroom.roster.tables import Table
from games.engine.phrases import phrase, translate_with

logger = logging.getLogger(__name__)

# Both leave room for what is used between two looks, and for starting and ending the process.
_CPU_SECONDS = 0.8 * limits.MOST_SECONDS
_MEMORY = int(0.8 * limits.MOST_MEMORY)
_APP = Path(__file__).parents[2]
_SECONDS_BETWEEN_LOOKS = 0.01
# A busy server must not refuse a good file, so the clock only catches a process that hangs.
_HANG_SECONDS = 60
# What is read travels in the preview's form, so it has to fit in a request.
_LARGEST_RESULT = 2 * limits.MEGABYTE
# A class's names take less time to read than a process takes to start.
_SHORT_PASTE = 4000
_AT_ONCE = threading.BoundedSemaphore(2)
_TOO_MUCH = phrase(
    "The file takes too long or too much memory to read. "
    "Copy only the names into a new file, or paste them."
)


def read_tables(content: bytes | str, today: str, language: str, encoding: str = "") -> list[Table]:
    """From a file's bytes, or from pasted text."""
    if isinstance(content, str) and len(content) <= _SHORT_PASTE:
        return [table_in_text(content, today)]
    tables: list[Table] = _read("class", language, content, today, encoding)
    return tables


def read_school(content: bytes, today: str, language: str) -> SchoolList:
    school: SchoolList = _read("school", language, content, today)
    return school


def _read(kind: str, language: str, *arguments: object) -> Any:
    with _AT_ONCE:
        output = _run(pickle.dumps((kind, language, arguments)))
    if output is None or len(output) > _LARGEST_RESULT:
        raise BadRoster(_TOO_MUCH)
    result = pickle.loads(output)
    if isinstance(result, str):
        raise BadRoster(result)
    return result


def _run(request: bytes) -> bytes | None:
    # On Windows a virtual environment's python.exe only starts the real one, which we must watch.
    python = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
    with subprocess.Popen(
        [python, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # A traceback could quote the file.
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(_APP.parent), *sys.path])},
    ) as reader:
        is_done = threading.Event()
        threading.Thread(target=_watch, args=[reader, is_done], daemon=True).start()
        try:
            output, _ = reader.communicate(request)
        finally:
            is_done.set()
    if reader.returncode:
        logger.warning("Reading a class list ended with status %s.", reader.returncode)
        return None
    return output


def _watch(reader: subprocess.Popen[bytes], is_done: threading.Event) -> None:
    deadline = monotonic() + _HANG_SECONDS
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(reader.pid)
        while not is_done.wait(_SECONDS_BETWEEN_LOOKS):
            seconds, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
            if seconds > _CPU_SECONDS or memory > _MEMORY or monotonic() > deadline:
                reader.kill()


def _main() -> None:
    if sys.platform == "linux":
        # Here the system enforces it too, however late the watcher gets to look.
        psutil.Process().rlimit(psutil.RLIMIT_DATA, (_MEMORY, _MEMORY))
    # Only this process loads the libraries that parse files.
    from classroom.roster.school.reading import school_in
    from classroom.roster.sources import tables_in

    kind, language, arguments = pickle.load(sys.stdin.buffer)
    catalogs = _APP / "locale"
    translate_with(gettext.translation("django", catalogs, [language], fallback=True))
    result: SchoolList | list[Table] | str
    try:
        result = school_in(*arguments) if kind == "school" else tables_in(*arguments)
    except BadRoster as refusal:
        result = str(refusal)
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _main()

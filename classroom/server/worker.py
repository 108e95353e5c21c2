"""The Celery worker as a supervised subprocess. As a thread it would stall live play."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

logger = logging.getLogger(__name__)

RESTART_SECONDS = 2
NICENESS = 10
_SOURCE_ROOT = Path(__file__).resolve().parents[2]


@contextmanager
def supervised_worker() -> Iterator[None]:
    stopping = threading.Event()
    supervisor = threading.Thread(target=_keep_running, args=[stopping], name="supervisor")
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def exit_with_parent() -> None:
    """For the worker: its standard input closes when the server ends, even by being killed."""

    def wait_for_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=wait_for_parent, daemon=True).start()


def yield_to_play() -> None:
    """For the worker: where cores are short, reports wait and moves do not."""
    if sys.platform != "win32":
        os.nice(NICENESS)


def _keep_running(stopping: threading.Event) -> None:
    command = [sys.executable, "-m", "classroom.project.cli", "worker", "--attached"]
    environment = os.environ | {"SUMSLEUTH_HOME": str(settings.DATA_HOME)}
    while not stopping.is_set():
        # In a group of its own, Ctrl-C reaches only the server, which then stops the worker.
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            cwd=_SOURCE_ROOT,
            env=environment,
            process_group=0,
        ) as worker:
            while worker.poll() is None and not stopping.wait(0.2):
                pass
            # A task that is cut off is safe to run again.
            worker.kill()
        if not stopping.wait(RESTART_SECONDS):
            logger.warning("The analysis worker stopped, and is being started again.")

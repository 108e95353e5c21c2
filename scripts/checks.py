"""What scripts/test runs."""

import os
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor

from npm_packages import linter, node_modules, program
from programs import (
    CADDY,
    FIREFOX,
    HEADLESS_CHROMIUM,
    NODE,
    NPM,
    POSTGRESQL,
    REDIS,
    WEBKIT,
    XVFB,
    install_missing,
)
from project_venv import PROGRAMS, PYTHON, ROOT, prepare

TYPESCRIPT = "7.1"
# In small lots, so that no process is left with the last long tests.
SHARING = ["--maxschedchunk", "2"]
LOWEST_PRIORITY = 19
BROWSERS = [HEADLESS_CHROMIUM, FIREFOX, WEBKIT, XVFB]


def main() -> None:
    parser = ArgumentParser(prog="scripts/test", epilog="Other arguments go to pytest.")
    parser.add_argument(
        "--quick", action="store_true", help="no browsers, whole servers or long sweeps"
    )
    given, pytest_arguments = parser.parse_known_args()

    os.chdir(ROOT)
    # The tests start hundreds of processes, and each would compile the project again.
    os.environ["PYTHONDONTWRITEBYTECODE"] = ""
    programs = [NPM] if given.quick else [NPM, NODE, *BROWSERS, POSTGRESQL, REDIS, CADDY]
    with ThreadPoolExecutor(1) as beside:
        installing = beside.submit(install_missing, programs)
        prepare("bench", "test", "words")
        installing.result()
    if given.quick:
        tier = ["-n", "2", "-m", "not slow and not thorough"]
    else:
        # Three keep two cores busy, since browsers and whole servers often wait for a clock.
        tier = ["-n", "3"]
        # A server's worker lowers its own priority, and would starve beside the other tests.
        if sys.platform != "win32":
            os.nice(LOWEST_PRIORITY)
    with ThreadPoolExecutor(1) as beside:
        linting = beside.submit(_failed_linters)
        pytest = [str(PYTHON), "-m", "pytest", "-q", *SHARING, *tier, *pytest_arguments]
        tests_pass = _passes("pytest", pytest, is_live=True)
    failed = linting.result()
    if not tests_pass:
        failed.append("pytest")
    if failed:
        sys.exit(f"\nFailed: {', '.join(failed)}.")


def _failed_linters() -> list[str]:
    linters = {
        "ruff": [str(PROGRAMS / "ruff"), "check", "--quiet"],
        "format": [str(PROGRAMS / "ruff"), "format", "--check", "--quiet"],
        "mypy": [str(PROGRAMS / "mypy")],
        "tsc": _tsc_command(),
        "eslint": _linter_command("eslint", "static"),
        "stylelint": _linter_command("stylelint", "static/**/*.css"),
        "imports": [str(PROGRAMS / "lint-imports"), "--no-logo"],
        "migrations": [str(PYTHON), "manage.py", "makemigrations", "--check", "--dry-run"],
    }
    return [name for name, command in linters.items() if not _passes(name, command)]


def _passes(name: str, command: list[str] | None, *, is_live: bool = False) -> bool:
    """Unless it is live, its output comes in one piece, so that the tests' does not break it up."""
    if command is None:
        print(f"\n== {name} skipped. {NPM.advice}", flush=True)
        return os.environ.get("CI") != "true"
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as home:
        # No check may touch somebody's real data.
        scratch = {"SUMSLEUTH_HOME": home, "DATABASE_URL": "", "REDIS_URL": ""}
        result = subprocess.run(
            command,
            env=os.environ | scratch,
            stdout=None if is_live else subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )
    verdict = "failed" if result.returncode else "ok"
    seconds = time.monotonic() - started
    print(f"\n{result.stdout or ''}== {name} {verdict} in {seconds:.0f} s", flush=True)
    return result.returncode == 0


def _tsc_command() -> list[str] | None:
    npm = NPM.find()
    if npm is None:
        return None
    tsc = program(node_modules(npm, "typescript", TYPESCRIPT), "tsc")
    return [tsc, "--project", "scripts/tsconfig.json"]


def _linter_command(name: str, files: str) -> list[str] | None:
    npm = NPM.find()
    return [*linter(npm, name), files] if npm else None

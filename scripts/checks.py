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
# In small lots, so that neither process is left with the last long tests.
SHARING = ["-n", "2", "--maxschedchunk", "2"]
BROWSERS = [HEADLESS_CHROMIUM, FIREFOX, WEBKIT, XVFB]


def main() -> None:
    parser = ArgumentParser(prog="scripts/test", epilog="Other arguments go to pytest.")
    parser.add_argument(
        "--quick", action="store_true", help="no browsers, whole servers or long sweeps"
    )
    given, pytest_arguments = parser.parse_known_args()

    os.chdir(ROOT)
    programs = [NPM] if given.quick else [NPM, NODE, *BROWSERS, POSTGRESQL, REDIS, CADDY]
    with ThreadPoolExecutor(1) as beside:
        installing = beside.submit(install_missing, programs)
        prepare("bench", "test", "words")
        installing.result()
    if given.quick:
        pytest_arguments = ["-m", "not slow and not thorough", *pytest_arguments]
    checks = {
        "ruff": [str(PROGRAMS / "ruff"), "check", "--quiet"],
        "format": [str(PROGRAMS / "ruff"), "format", "--check", "--quiet"],
        "mypy": [str(PROGRAMS / "mypy")],
        "tsc": _tsc_command(),
        "eslint": _linter_command("eslint", "static"),
        "stylelint": _linter_command("stylelint", "static/**/*.css"),
        "imports": [str(PROGRAMS / "lint-imports"), "--no-logo"],
        "migrations": [str(PYTHON), "manage.py", "makemigrations", "--check", "--dry-run"],
        "pytest": [str(PYTHON), "-m", "pytest", "-q", *SHARING, *pytest_arguments],
    }
    failed = [name for name, command in checks.items() if not _passes(name, command)]
    if failed:
        sys.exit(f"\nFailed: {', '.join(failed)}.")


def _passes(name: str, command: list[str] | None) -> bool:
    print(f"\n== {name}", flush=True)
    if command is None:
        print(f"Skipped. {NPM.advice}")
        return os.environ.get("CI") != "true"
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as home:
        # No check may touch somebody's real data.
        scratch = {"SUMSLEUTH_HOME": home, "DATABASE_URL": "", "REDIS_URL": ""}
        # The tests start hundreds of processes, and each would compile the project again.
        scratch["PYTHONDONTWRITEBYTECODE"] = ""
        code = subprocess.run(command, env=os.environ | scratch, check=False).returncode
    print(f"== {name} {'failed' if code else 'ok'} in {time.monotonic() - started:.0f} s")
    return code == 0


def _tsc_command() -> list[str] | None:
    npm = NPM.find()
    if npm is None:
        return None
    tsc = program(node_modules(npm, "typescript", TYPESCRIPT), "tsc")
    return [tsc, "--project", "scripts/tsconfig.json"]


def _linter_command(name: str, files: str) -> list[str] | None:
    npm = NPM.find()
    return [*linter(npm, name), files] if npm else None

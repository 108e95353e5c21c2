"""The project's own .venv, which the scripts make and keep up to date."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Sumsleuth needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

import tomllib

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
CONSTRAINTS = ROOT / "constraints.txt"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")


def prepare(*groups: str) -> None:
    """Install the requirements and these dependency groups. Once they are in, this is offline."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    wanted += [line for group in groups for line in project["dependency-groups"][group]]
    lock = hashlib.sha256(CONSTRAINTS.read_bytes()).hexdigest()

    note = VENV / "installed.txt"
    is_made = PYTHON.exists() and note.exists()
    installed = note.read_text(encoding="utf-8").splitlines() if is_made else []
    if lock not in installed:
        # They were installed at another release's versions.
        installed = []
    if set(wanted) <= set(installed):
        return
    print("Installing what Sumsleuth needs into .venv. This happens only once.", file=sys.stderr)
    if not is_made:
        _make()
    # pip writes to standard error, which leaves standard output to the command itself.
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Most modules are never imported, and Python compiles the others as it meets them.
    if not os.environ.get("PYTHONDONTWRITEBYTECODE"):
        pip.append("--no-compile")
    command = [*pip, "--constraint", str(CONSTRAINTS), *wanted]
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
        sys.exit("The installation failed. It needs the internet; pip's reason is above.")
    note.write_text("\n".join(sorted({lock, *installed, *wanted})), encoding="utf-8")


def become_python(*arguments: str) -> NoReturn:
    """Hand this process over to the venv's Python, so that signals reach it."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no real exec. There, Ctrl-C reaches the child by itself.
    with subprocess.Popen(command) as child:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:
            sys.exit(child.wait())


def _make() -> None:
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not make .venv ({error}). On Debian and Ubuntu, install python3-venv.")

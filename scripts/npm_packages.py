"""Packages from npm that the checks use. They are installed into .venv when first needed."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

VENV = Path(__file__).resolve().parents[1] / ".venv"
LINTERS = Path(__file__).resolve().parent / "linters"
QUIETLY = ["--silent", "--no-audit", "--no-fund"]


def node_modules(npm: Path, name: str, version: str) -> Path:
    """The folder that holds this package."""
    folder = VENV / f"{name}-{version}"
    if not folder.exists():
        with made_aside(folder) as made:
            install = [str(npm), "install", *QUIETLY, "--prefix", str(made), f"{name}@{version}"]
            subprocess.run(install, check=True)
    return folder / "node_modules"


def program(modules: Path, name: str) -> str:
    return str(modules / ".bin" / (f"{name}.cmd" if os.name == "nt" else name))


def linter(npm: Path, name: str) -> list[str]:
    """The command for eslint or stylelint. Its settings are copied to where their plugins are."""
    contents = b"".join(each.read_bytes() for each in sorted(LINTERS.glob("*.js*")))
    folder = VENV / f"linters-{sha256(contents).hexdigest()[:12]}"
    if not folder.exists():
        with made_aside(folder) as made:
            shutil.copytree(LINTERS, made)
            subprocess.run([str(npm), "ci", *QUIETLY, "--ignore-scripts"], cwd=made, check=True)
    return [program(folder / "node_modules", name), "--config", str(folder / f"{name}.config.js")]


@contextmanager
def made_aside(folder: Path) -> Iterator[Path]:
    """It is moved in whole, since two test processes may install it at once."""
    VENV.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=VENV) as scratch:
        made = Path(scratch) / folder.name
        yield made
        with suppress(OSError):
            made.rename(folder)

"""Packages from npm that the checks use. They are installed into .venv when first needed."""

import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

VENV = Path(__file__).resolve().parents[1] / ".venv"


def node_modules(npm: Path, name: str, version: str) -> Path:
    """The folder that holds this package."""
    folder = VENV / f"{name}-{version}"
    if not folder.exists():
        VENV.mkdir(exist_ok=True)
        # Made aside and moved in whole, since two test processes may install it at once.
        with tempfile.TemporaryDirectory(dir=VENV) as scratch:
            made = Path(scratch) / name
            install = [str(npm), "install", "--silent", "--no-audit", "--no-fund", "--prefix"]
            subprocess.run([*install, str(made), f"{name}@{version}"], check=True)
            with suppress(OSError):
                made.rename(folder)
    return folder / "node_modules"

"""Open edX's own LTI code, in an environment and a process of its own."""

import os
import subprocess
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from scripts.npm_packages import VENV, made_aside
from tests.support.installs import CleanInstall

HERE = Path(__file__).parent


def _python():
    pinned = HERE / "requirements.txt"
    folder = VENV / f"open-edx-{sha256(pinned.read_bytes()).hexdigest()[:12]}"
    if not folder.exists():
        with made_aside(folder) as made:
            CleanInstall(made, "--no-deps", "--requirement", pinned, cwd=HERE)
    return folder / ("Scripts" if os.name == "nt" else "bin") / "python"


@contextmanager
def open_edx(tool_url, scratch):
    """Gives its address. To a browser, that is another site than the tool's."""
    command = [_python(), "-I", HERE / "site.py", tool_url, scratch / "open-edx.sqlite3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(line for line in process.stdout if line.startswith("Site: ")).split()[1]
        finally:
            process.terminate()

"""The programs that the checks need besides Python, and how to get them."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Program:
    title: str
    commands: tuple[str, ...]
    debian_packages: tuple[str, ...]
    homebrew_package: str | None

    def find(self) -> Path | None:
        # Debian keeps PostgreSQL's server programs off the PATH.
        elsewhere = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, elsewhere)])
        found = (shutil.which(command, path=path) for command in self.commands)
        return next((Path(each) for each in found if each), None)

    @property
    def advice(self) -> str:
        ways = f"`apt-get install {' '.join(self.debian_packages)}`"
        if self.homebrew_package:
            ways += f" or `brew install {self.homebrew_package}`"
        return f"{self.title} is not on the PATH. Get it with {ways}."


CADDY = Program("Caddy", ("caddy",), ("caddy",), "caddy")
CHROMIUM = Program(
    "Chromium", ("chromium", "chromium-browser", "google-chrome"), ("chromium",), "chromium"
)
FIREFOX = Program("Firefox", ("firefox-esr", "firefox"), ("firefox-esr",), "firefox")
# The same engine without a browser's windows, at a third of the CPU time. Tests prefer it.
HEADLESS_CHROMIUM = Program(
    "Chromium's headless shell",
    ("chromium-headless-shell",),
    ("chromium-headless-shell",),
    "chromium",
)
NODE = Program("Node.js", ("node",), ("nodejs",), "node")
NPM = Program("npm", ("npm",), ("nodejs", "npm"), "node")
POSTGRESQL = Program("PostgreSQL", ("initdb",), ("postgresql",), "postgresql")
REDIS = Program("Redis", ("redis-server",), ("redis-server",), "redis")
WEBKIT = Program("WebKit's driver", ("WebKitWebDriver",), ("webkit2gtk-driver",), None)
# A screen in memory, since WebKit has no headless mode.
XVFB = Program("Xvfb", ("Xvfb",), ("xvfb",), None)


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def install_missing(programs: list[Program]) -> None:
    """As root on Debian, install them. Anywhere else, their checks are skipped with advice."""
    packages = [name for each in programs if not each.find() for name in each.debian_packages]
    if packages and is_root() and Path("/etc/debian_version").exists():
        print(f"Installing {', '.join(packages)}.", flush=True)
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages]
        subprocess.run(install, env=quiet, stdout=subprocess.DEVNULL, check=False)

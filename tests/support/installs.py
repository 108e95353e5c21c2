"""Installs that hold only what Sumsleuth declares. The test tools would hide what it lacks."""

import os
import shutil
import subprocess
import sys
import venv
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parents[2]
# What every new virtual environment may hold.
INSTALLERS = {"pip", "setuptools"}


def requirements(file_name):
    """Those that apply on this machine."""
    lines = (ROOT / file_name).read_text().splitlines()
    listed = [Requirement(line) for line in lines if not line.lstrip().startswith("#")]
    return [each for each in listed if each.marker is None or each.marker.evaluate()]


def _versions(file_name, operator):
    versions = {}
    for required in requirements(file_name):
        (bound,) = (each for each in required.specifier if each.operator == operator)
        versions[required.name] = Version(bound.version)
    return versions


LOCKED = _versions("constraints.txt", "==")
LOWEST = _versions("requirements.txt", ">=")


def copy_project(folder, names=()):
    """As a fresh clone would be, but with the changes not yet committed. `names` picks a part."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *names]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


class CleanInstall:
    """A virtual environment without even pip, into which these arguments are installed."""

    def __init__(self, folder, *arguments, cwd):
        self.folder = folder
        self.programs = folder / ("Scripts" if os.name == "nt" else "bin")
        venv.create(folder)
        pip = [sys.executable, "-m", "pip", "--python", folder, "install"]
        subprocess.run([*pip, "--quiet", "--no-compile", *arguments], cwd=cwd, check=True)


def installed_versions(folder):
    found = distributions(path=[str(each) for each in folder.glob("[Ll]ib/**/site-packages")])
    return {canonicalize_name(each.name): Version(each.version) for each in found}


def not_as_locked(folder):
    """Each package that is missing, extra or of another version, with the version installed."""
    installed = installed_versions(folder)
    names = {*installed, *LOCKED} - {"sumsleuth", *INSTALLERS}
    return {name: installed.get(name) for name in names if installed.get(name) != LOCKED.get(name)}

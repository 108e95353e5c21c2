"""Compiling the gettext catalogs, with no need for gettext's own programs."""

import os
from pathlib import Path

APPS = ("games", "classroom", "analytics")


def compile_catalogs(root: Path) -> None:
    """Bring each app's .mo files up to date. A wheel has them ready, and no .po files."""
    for app in APPS:
        for source in (root / app).glob("locale/*/LC_MESSAGES/django.po"):
            compiled = source.with_suffix(".mo")
            if not compiled.exists() or compiled.stat().st_mtime <= source.stat().st_mtime:
                _compile(source, compiled)


def _compile(source: Path, compiled: Path) -> None:
    # Imported late because nearly every start finds nothing to do.
    import polib

    # Another process may be reading the old file, or writing its own.
    draft = compiled.with_name(f"{os.getpid()}.mo")
    polib.pofile(str(source)).save_as_mofile(str(draft))
    draft.replace(compiled)

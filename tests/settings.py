"""The real settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

_home = tempfile.mkdtemp(prefix="sumsleuth-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ.update(
    SUMSLEUTH_HOME=_home,
    SUMSLEUTH_COMPUTER_PAUSE="0",
    SUMSLEUTH_PUBLIC_URL="",
    SUMSLEUTH_RETENTION_DAYS="",
    DATABASE_URL=os.environ.get("SUMSLEUTH_TEST_DATABASE_URL", ""),
    REDIS_URL="",
)

from classroom.project.settings import *  # noqa: E402, F403
from classroom.project.settings import DATA_HOME, DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, as in real use: threads cannot share an in-memory database without locking errors.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_HOME / "test.sqlite3")}
CACHES = {
    # Or one test would see the health page that another was shown.
    "default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"},
    # The parts of the play page that are the same for everyone are kept, as in real use.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
    },
}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

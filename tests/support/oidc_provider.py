"""The certified oidc-provider from npm, in a process of its own."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from scripts.npm_packages import node_modules
from scripts.programs import NODE, NPM
from tests.support.provider import CLIENT_ID, CLIENT_SECRET
from tests.support.services import require

VERSION = "9.16.1"


@contextmanager
def oidc_provider(redirect_uri):
    """Gives its issuer."""
    modules = node_modules(require(NPM), "oidc-provider", VERSION)
    client = {"client_id": CLIENT_ID, "client_secret": CLIENT_SECRET}
    client["redirect_uris"] = [redirect_uri]
    command = [require(NODE), Path(__file__).with_suffix(".cjs"), json.dumps(client)]
    environment = os.environ | {"NODE_PATH": str(modules)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(line for line in process.stdout if line.startswith("Issuer: ")).split()[1]
        finally:
            process.terminate()

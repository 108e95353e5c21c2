"""deploy/compose.yaml as plain processes. Only addresses, folders and the certificate differ."""

import os
import re
import shlex
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import yaml

from clients.server import environment
from clients.services import free_port, kill_family
from clients.waiting import wait_until
from tests.support.installs import CleanInstall, copy_project

DEPLOY = Path(__file__).parents[2] / "deploy"
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
VARIABLE = re.compile(r"\$\{(\w+):[-?][^}]*\}")


def example_variables():
    return dict(re.findall(r"(?m)^(\w+)=(.*)$", (DEPLOY / "example.env").read_text()))


def install_as_the_image_does(folder):
    """Only the files that the Dockerfile copies, with the arguments that it gives to pip."""
    dockerfile = (DEPLOY / "Dockerfile").read_text()
    copied = " ".join(re.findall(r"(?m)^COPY (\w.*) \S+$", dockerfile)).split()
    source = copy_project(folder / "source", copied)
    (arguments,) = re.findall(r"pip install --no-cache-dir (.*)", dockerfile)
    return CleanInstall(folder / "venv", *shlex.split(arguments), cwd=source)


class Compose:
    def __init__(self, folder, postgresql_url):
        self.folder = folder
        self.install = install_as_the_image_does(folder)
        self.processes = {}
        self.web_port, self.redis_port, self.proxy_health_port = (free_port() for _ in range(3))
        self.url = f"https://localhost:{free_port()}"
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        self._variables = example_variables() | {
            "PUBLIC_URL": self.url,
            "POSTGRES_PASSWORD": "0123abcd",
            "TLS": "tls internal",
        }
        self._here = {
            "postgres:5432/sumsleuth": postgresql_url.partition("@")[2],
            "redis:6379": f"127.0.0.1:{self.redis_port}",
            "web:": "127.0.0.1:",
            "0.0.0.0": "127.0.0.1",
            SERVICES["proxy"]["networks"]["default"]["ipv4_address"]: "127.0.0.1",
            "8000": str(self.web_port),
            "2020": str(self.proxy_health_port),
            "/etc/caddy": str(folder),
            "/data": str(folder / "data"),
            "admin off": f"admin off\ndefault_bind 127.0.0.1\nhttp_port {free_port()}",
        }

    def up(self):
        (self.folder / "Caddyfile").write_text(self.local((DEPLOY / "Caddyfile").read_text()))
        self._start("redis", "--bind", "127.0.0.1", "--port", str(self.redis_port))
        self._wait_for("redis", "Ready to accept connections")
        # All at once on an empty database, as Docker starts them.
        for name in ("proxy", "web", "worker", "scheduler"):
            self._start(name)
        self._wait_for("web", "Sumsleuth is running")
        self._wait_for("scheduler", "The scheduler is running")
        wait_until(self._is_healthy, "the health page to be green", 60)

    def down(self):
        for process in self.processes.values():
            kill_family(process)

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def health_check(self, name):
        return self._run(name, SERVICES[name]["healthcheck"]["test"][1:])

    def local(self, text):
        places = re.compile("|".join(map(re.escape, self._here)))
        text = places.sub(lambda found: self._here[found[0]], text)
        return VARIABLE.sub(lambda found: self._variables[found[1]], text)

    def _start(self, name, *address):
        with (self.folder / f"{name}.log").open("w") as log:
            command = SERVICES[name]["command"]
            self.processes[name] = self._run(name, command, *address, stdout=log, stderr=log)

    def _run(self, name, command, *address, **streams):
        program, *arguments = map(self.local, command)
        given = SERVICES[name].get("environment", {})
        settings = {key: self.local(value) for key, value in given.items()}
        apart = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], os.fspath(self.folder))
        return subprocess.Popen(
            [shutil.which(program, path=self.install.programs) or program, *arguments, *address],
            env=environment(self.folder, settings | apart | {"no_proxy": "*"}),
            cwd=self.folder,
            **streams,
        )

    def _wait_for(self, name, words):
        def has_said_it():
            assert self.processes[name].poll() is None, self.log(name)
            return words in self.log(name)

        wait_until(has_said_it, name, 120)

    def _is_healthy(self):
        for name, process in self.processes.items():
            assert process.poll() is None, self.log(name)
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/health.json", verify=False, trust_env=False).is_success

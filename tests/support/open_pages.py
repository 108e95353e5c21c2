"""A teacher's board, projector or report with its socket, without a browser."""

import json
import time
from contextlib import ExitStack, suppress

from bs4 import BeautifulSoup
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from clients.student import PATIENCE_SECONDS
from tests.support.room import words


def cookies_of(client):
    return "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())


def socket_to(site_url, path, cookies, **options):
    url = site_url.replace("http", "ws") + path
    return connect(url, additional_headers={"Cookie": cookies}, proxy=None, **options)


def close_code(socket):
    deadline = time.monotonic() + PATIENCE_SECONDS
    try:
        while True:
            socket.recv(deadline - time.monotonic())
    except ConnectionClosedError as closed:
        return closed.rcvd.code


class OpenPage:
    """It has had its first message, which is `first`."""

    def __init__(self, site_url, page, cookies):
        region = page.select_one("live-region")
        stamps = ",".join(each["data-stamp"] for each in region.select("[data-stamp]"))
        path = f"{region['socket']}?language={page.html['lang']}&stamps={stamps}"
        self._open = ExitStack()
        self.socket = self._open.enter_context(socket_to(site_url, path, cookies))
        self.messages = []
        self.first = self.wait_for(lambda message: True)

    def close(self):
        self._open.close()

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            self.messages.append(json.loads(self.socket.recv(deadline - time.monotonic())))
            if condition(self.messages[-1]):
                return self.messages[-1]

    def catch_up(self):
        """Take the messages that have already come."""
        with suppress(TimeoutError):
            while True:
                self.messages.append(json.loads(self.socket.recv(0)))

    def section(self, name):
        """The next time that it is sent."""
        message = self.wait_for(lambda message: name in message.get("sections", {}))
        return BeautifulSoup(message["sections"][name], "html.parser")

    def new_alerts(self):
        alerts = self.section("alerts").select("[data-alert]")
        return [(words(alert.bdi), words(alert.select_one(".tag"))) for alert in alerts]

    def table_at(self, version):
        def found(message):
            return [each for each in message.get("tables", []) if each["version"] == version]

        return found(self.wait_for(found))[0]

    @property
    def fetches(self):
        return sum("fetch" in message for message in self.messages)

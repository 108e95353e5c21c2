"""A made-up laptop: what the server believes about its networks. No socket is opened."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from classroom.server import addresses, diagnosis

WIFI = "192.168.1.20"


class Laptop:
    def __init__(self):
        self.networks = {"Wi-Fi": WIFI}

    def start(self, host=addresses.EVERY_INTERFACE):
        addresses.note_start(host, 8000)

    def interface_addresses(self):
        return {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in self.networks.items()
        }

    def interface_stats(self):
        return {name: SimpleNamespace(isup=True) for name in self.networks}


@pytest.fixture
def laptop(monkeypatch):
    made_up = Laptop()
    monkeypatch.setattr(psutil, "net_if_addrs", made_up.interface_addresses)
    monkeypatch.setattr(psutil, "net_if_stats", made_up.interface_stats)
    monkeypatch.setattr(addresses, "listening_on", None)
    monkeypatch.setattr(addresses, "url_at_start", None)
    monkeypatch.setattr(diagnosis, "latest_visit", None)
    made_up.start()
    return made_up

"""Faults of students' devices."""

import socket
import time

import psutil
from websockets.client import ClientProtocol

from bench.faults.playing import PlayingClass
from bench.faults.striking import freeze_during
from clients.student import shake_hands
from clients.waiting import wait_until

# Within the limit on messages, so that it is for not reading that the client is cut off.
PINGS_A_SECOND = 40
# Sooner than the server gives up on a socket for not answering its own pings.
MOST_PINGS = 600


def client_never_reads(playing: PlayingClass, seconds: float) -> dict[str, int]:
    """A second tab keeps saying that it is behind, so each ping is answered with a whole view."""
    server = playing.school.servers[0]
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.settimeout(10)
        deaf.connect(("127.0.0.1", server.port))
        browser = playing.browsers[0]
        client = shake_hands(deaf, browser.site, browser.cookie)
        before = len(playing.acknowledged)
        wait_until(lambda: len(playing.acknowledged) > before, "a move beside the deaf client")
        pings = _ping_until_cut_off(deaf, client)
    return {"pings_until_cut_off": pings, "moves_meanwhile": len(playing.acknowledged) - before}


def all_reconnect(playing: PlayingClass, seconds: float) -> dict[str, int]:
    before = {browser: browser.connections for browser in playing.browsers}
    servers = [psutil.Process(server.process.pid) for server in playing.school.servers]
    # So that some moves are made whose acknowledgements have nowhere to go.
    in_flight = freeze_during(servers, lambda: playing.unanswered)
    playing.lose_connections()
    for server in servers:
        server.resume()

    def is_everyone_back() -> bool:
        return all(browser.connections > count for browser, count in before.items())

    wait_until(is_everyone_back, "every student to connect again")
    return {"moves_in_flight": len(in_flight)}


def _ping_until_cut_off(deaf: socket.socket, client: ClientProtocol) -> int:
    for pings in range(MOST_PINGS):
        client.send_text(b'{"type": "ping", "table": 0, "version": 0}')
        try:
            deaf.sendall(b"".join(client.data_to_send()))
        except ConnectionError:
            return pings
        time.sleep(1 / PINGS_A_SECOND)
    raise RuntimeError("The client that never reads was not cut off.")

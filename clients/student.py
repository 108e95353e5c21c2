"""A student, over real HTTP and a real WebSocket."""

import json
import secrets
import socket
from collections.abc import Callable
from contextlib import ExitStack
from random import Random
from typing import Any

from websockets.client import ClientProtocol
from websockets.sync.client import connect
from websockets.typing import Origin
from websockets.uri import parse_uri

from clients.pages import Visitor
from clients.players import choose_move

Message = dict[str, Any]
PATIENCE_SECONDS = 60


class Student(Visitor):
    def join(self, join_code: str, login_code: str) -> None:
        second_page = self.http.get("/", params={"code": join_code}).url.path
        if self.submit(second_page, {"code": login_code}).url.path != "/play/":
            raise RuntimeError("The codes were not accepted.")

    def type_card(self, code: str) -> bool:
        return self.submit("/", {"code": code}).url.path == "/play/"

    def connect(self, site: str | None = None) -> "PlaySocket":
        return PlaySocket(site or self.site, self.cookies)


def shake_hands(bare: socket.socket, site: str, cookies: str) -> ClientProtocol:
    """Open the play socket with no client behind it, so that nothing is read or answered."""
    client = ClientProtocol(parse_uri(site.replace("http", "ws", 1) + "/ws/play/"))
    request = client.connect()
    request.headers["Cookie"] = cookies
    client.send_request(request)
    bare.sendall(b"".join(client.data_to_send()))
    while not client.events_received():
        client.receive_data(bare.recv(1))
    return client


class PlaySocket:
    def __init__(self, site: str, cookies: str, origin: str | None = None) -> None:
        connecting = connect(
            site.replace("http", "ws", 1) + "/ws/play/",
            origin=Origin(origin or site),
            additional_headers={"Cookie": cookies},
            proxy=None,
            max_queue=None,
            open_timeout=PATIENCE_SECONDS,
        )
        self._open = ExitStack()
        self.connection = self._open.enter_context(connecting)
        # Every frame as it came, and the latest view or lobby message.
        self.frames: list[str] = []
        self.latest: Message = {}
        # The table, number and request id of each move that was acknowledged.
        self.acknowledged: list[tuple[int, int, str]] = []

    def close(self) -> None:
        self._open.close()

    def receive(self) -> Message:
        self.frames.append(str(self.connection.recv(PATIENCE_SECONDS)))
        message: Message = json.loads(self.frames[-1])
        if message["type"] in ("view", "lobby"):
            self.latest = message
        return message

    def wait_for(self, condition: Callable[[Message], Any]) -> Message:
        while not (self.latest and condition(self.latest)):
            self.receive()
        return self.latest

    def wait_for_version(self, version: int) -> Message:
        return self.wait_for(lambda latest: latest.get("version", -1) >= version)

    def ask(self, message: Message | str | bytes) -> Message:
        """Send anything, and give the server's answer to it."""
        self.connection.send(json.dumps(message) if isinstance(message, dict) else message)
        return self.answer()

    def answer(self) -> Message:
        while (answer := self.receive())["type"] in ("view", "lobby"):
            pass
        return answer

    def envelope(self, move: Any) -> Message:
        seen = {"table": self.latest["table"], "version": self.latest["version"]}
        return {"type": "move", "id": secrets.token_hex(8), **seen, "move": move}

    def move(self, move: Any) -> Message:
        message = self.envelope(move)
        answer = self.ask(message)
        if answer["type"] != "ack":
            raise RuntimeError(f"{move} was refused: {answer}")
        table, version = message["table"], answer["version"]
        self.acknowledged.append((table, version, message["id"]))
        # The next move must not be chosen from the view before this one.
        self.wait_for(lambda latest: latest.get("table") != table or latest["version"] >= version)
        return answer

    def play_to_the_end(self, rng: Random) -> Message:
        self.wait_for_version(0)
        while self.latest["standings"] is None:
            if self.latest["seat"] in self.latest["waiting_for"]:
                self.move(choose_move(self.latest, rng))
            else:
                self.receive()
        return self.latest

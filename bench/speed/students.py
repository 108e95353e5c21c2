"""A student of the school, who does what static/classroom/play/ makes a browser do."""

import asyncio
import re
import time
from random import Random
from typing import Any

import orjson

from bench.speed.browser import Answer, Browser
from bench.speed.sockets import until
from bench.speed.tables import Seat, Table
from bench.speed.tally import Tally
from clients.players import choose_move

HEARTBEAT_SECONDS = 1.5
TYPING_SECONDS = 3
PUZZLE_THINKING_SECONDS = 8
# From the end of a game to a tap on its rematch button.
RESULTS_SECONDS = (1, 4)
LAST_DROP_SECONDS = 40
_PUZZLE = re.compile(r'id="activity-message"[^>]*>(.*?)</script>')


class Student(Seat):
    def __init__(self, site: str, card: str, tables: dict[int, Table], tally: Tally) -> None:
        super().__init__(Browser(site), tables)
        # From a page's first message until it is closed.
        self.is_here = False
        self._card, self._tally, self._rng = card, tally, Random(card)
        self._beat_at = self._rests_until = 0.0

    def is_playing(self) -> bool:
        is_seated = self.is_here and self.table is not None
        return is_seated and not (self.latest["standings"] or self.latest["paused"])

    def is_free(self) -> bool:
        is_open = self.is_here and not (self.latest["paused"] or self.latest["session_ended"])
        return is_open and (not self.is_playing() or bool(self.latest["is_out"]))

    def takes_turns(self) -> bool:
        return self.is_playing() and not self.latest["is_team"]

    def is_to_move(self) -> bool:
        return self.takes_turns() and self.latest["seat"] in self.latest["waiting_for"]

    def may_drop(self) -> bool:
        """Not so late that the bell would have signed them out when they come back."""
        bell_seconds: float | None = self.latest.get("bell_seconds")
        is_in_time = bell_seconds is None or bell_seconds > LAST_DROP_SECONDS
        return self.is_playing() and not self.unanswered and is_in_time

    def may_guess_on_the_side(self) -> bool:
        if not self.takes_turns() or self.is_to_move():
            return False
        return bool(self.latest["game"] == "davinci" or self.latest["view"]["phase"] == "guess")

    def may_ask_for_a_hint(self) -> bool:
        return self.is_to_move() and self.latest["view"]["phase"] in ("match", "guess", "again")

    def may_ask_for_a_rematch(self) -> bool:
        seen = self.latest
        if not seen.get("standings") or seen["wish"] or seen["paused"]:
            return False
        return bool(seen["offers_tables"] or (seen["is_solo"] and seen["bell_seconds"] is None))

    async def sign_in(self) -> None:
        await self.browser.open("/")
        await asyncio.sleep(TYPING_SECONDS)
        with self._tally.waiting("sign_in"):
            while (await self.browser.post("/", code=self._card)).status != 302:
                self._tally.mishaps["refused_sign_in"] += 1
                await asyncio.sleep(TYPING_SECONDS)
            await self.open_page()
        self._tally.counts["sign_ins"] += 1

    async def open_page(self) -> None:
        await self.browser.open("/play/")
        await self.reconnect()

    def close_page(self) -> None:
        self.is_here = False
        self.disconnect()

    async def reconnect(self) -> None:
        self.close_page()
        while not self.latest:
            await self.connect()
            self._beat()
            # Until its socket has spoken, a page asks over HTTP as well.
            await self.browser.request("POST", "/play/poll/", body=self._ping().decode())
            await until(lambda: bool(self.latest) or not self.socket.is_open, "a first message")
        self.is_here = True

    def tick(self, now: float) -> None:
        if now - max(self._beat_at, self._rests_until) >= HEARTBEAT_SECONDS:
            self._beat()

    def send_move(self, message: bytes) -> None:
        self._rests_until = min(self._rests_until, time.monotonic())
        super().send_move(message)

    def hear(self, message: dict[str, Any]) -> None:
        if message["type"] != "pong":
            super().hear(message)
        elif "rest_seconds" in message and not self.unanswered:
            self._rests_until = time.monotonic() + message["rest_seconds"]

    async def let_time_run_out(self) -> None:
        if self.table is not None:
            self.table.idle_at = self.table.version

    async def guess_on_the_side(self) -> None:
        if not self.may_guess_on_the_side():
            return
        view = self.latest["view"] | {"phase": "guess"}
        still_in = [seat for seat, each in enumerate(view.get("players", ())) if not each["is_out"]]
        view["to_guess"] = [seat for seat in still_in if seat != self.latest["seat"]]
        move = orjson.dumps(choose_move(self.latest | {"view": view}, self._rng)).decode()
        await self._ask("side_guess", "/play/side-guess/", move=move, **self._seen())

    async def ask_for_a_hint(self) -> None:
        await self._ask("hint", "/play/hint/", step=3, **self._seen())

    async def do_a_puzzle(self) -> None:
        shown = _PUZZLE.search((await self._ask("puzzle", "/play/practice/")).text)
        await asyncio.sleep(PUZZLE_THINKING_SECONDS)
        # A puzzle closes when a game starts.
        if shown and self.is_free():
            puzzle = orjson.loads(shown[1])
            move = choose_move(puzzle, self._rng)
            is_answer = move["do"] in ("match", "guess", "answer")
            fields = {"move": orjson.dumps(move).decode()} if is_answer else {"give_up": "yes"}
            url = f"/play/practice/{puzzle['table'].removeprefix('puzzle-')}/"
            await self._ask("puzzle_answer", url, **fields)

    async def ask_for_a_rematch(self) -> None:
        await asyncio.sleep(self._rng.uniform(*RESULTS_SECONDS))
        if self.may_ask_for_a_rematch():
            await self._ask("rematch", "/play/again/", wish="rematch")

    async def start_solo_game(self) -> None:
        await self._ask("solo_game", "/play/solo/start/", game="davinci", level="expert")

    async def _ask(self, name: str, url: str, **fields: Any) -> Answer:
        with self._tally.waiting(name):
            answer = await self.browser.post(url, **fields)
        if answer.status != 200:
            self._tally.mishaps[f"refused_{name}"] += 1
        return answer

    def _seen(self) -> dict[str, Any]:
        return {"table": self.latest.get("table"), "version": self.latest.get("version")}

    def _ping(self) -> bytes:
        revision = self.latest.get("revision", -1)
        return orjson.dumps({"type": "ping", **self._seen(), "revision": revision})

    def _beat(self) -> None:
        self._beat_at = time.monotonic()
        self._tally.counts["heartbeats"] += 1
        self.socket.send(self._ping())
        if self.unanswered:
            self.socket.send(self.unanswered)

"""An outbox, in front of a server whose `send` waits for as long as the client does not read."""

import asyncio

import pytest

from classroom.live import outbox as limits
from classroom.live.outbox import Outbox


class Client:
    def __init__(self):
        self.reading = asyncio.Event()
        self.received = asyncio.Queue()

    async def send(self, message):
        await self.reading.wait()
        self.received.put_nowait(message.get("text") or message["code"])

    async def read(self, count):
        self.reading.set()
        return [await self.received.get() for _ in range(count)]


def serve(scenario):
    """True if the scenario ran to its end, and None if the outbox cut it short."""

    async def run():
        client = Client()
        async with asyncio.timeout(30), Outbox({}, client.send) as outbox:
            outbox.put(b"first")
            # One turn of the loop, in which the sender begins to wait for the client.
            await asyncio.sleep(0)
            await scenario(outbox, client)
            return True

    return asyncio.run(run())


def test_messages_keep_their_order_and_the_close_comes_last():
    async def scenario(outbox, client):
        outbox.put("señal".encode())
        outbox.close(4401)
        outbox.put(b"too late")
        assert await client.read(3) == ["first", "señal", 4401]

    assert serve(scenario)


def test_a_client_that_falls_too_far_behind_is_told_to_come_back_and_nothing_is_kept_for_it():
    async def scenario(outbox, client):
        for _ in range(70):
            outbox.put(b"x" * 1000)
        assert await client.read(2) == ["first", 1000]

    assert serve(scenario)


def test_a_client_that_catches_up_each_time_stays():
    async def scenario(outbox, client):
        for _ in range(3):
            outbox.put(b"x" * 60_000)
            assert len(await client.read(2)) == 2
            client.reading.clear()
            outbox.put(b"next")
            await asyncio.sleep(0)
        assert not outbox.is_closed

    assert serve(scenario)


@pytest.mark.parametrize("act", [lambda box: box.put(b"more"), lambda box: box.close(4401)])
def test_a_client_that_never_reads_is_given_up(monkeypatch, act):
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.01)

    async def scenario(outbox, client):
        act(outbox)
        await asyncio.Event().wait()

    assert serve(scenario) is None


def test_a_server_that_never_waits_is_given_only_so_much_for_one_socket(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES_IN_ALL", 7)

    async def scenario(outbox, client):
        outbox.put(b"second")
        assert await client.read(2) == ["first", "second"]
        outbox.put(b"third")
        assert await client.read(1) == [1000]

    assert serve(scenario)

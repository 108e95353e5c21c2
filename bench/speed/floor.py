"""Bare ASGI on the same web server: a move comes in, four views go out, and nothing is stored."""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import orjson
import uvicorn


def main(port: int, view: dict[str, Any]) -> None:
    tables: dict[str, list[Any]] = defaultdict(list)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        await receive()
        await send({"type": "websocket.accept"})
        seats = tables[scope["path"]]
        seats.append(send)
        while text := (await receive()).get("text"):
            version = orjson.loads(text)["version"] + 1
            for seat, show in enumerate(seats):
                shown = orjson.dumps(view | {"version": version, "seat": seat}).decode()
                await show({"type": "websocket.send", "text": shown})

    uvicorn.run(
        application,
        host="127.0.0.1",
        port=port,
        lifespan="off",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        log_level="critical",
    )


if __name__ == "__main__":
    main(int(sys.argv[1]), orjson.loads(Path(sys.argv[2]).read_bytes()))

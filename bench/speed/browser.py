"""A browser's requests, at a small part of the CPU time that httpx would take."""

import asyncio
import gzip
import re
from typing import Any, NamedTuple, cast
from urllib.parse import urlencode, urljoin, urlsplit

import httptools

TRIES = 5
RETRY_SECONDS = 1
_FILE_IN_PAGE = re.compile(r'(?:src|href)="(/static/[^"]+)"')
_FILE_IN_FILE = re.compile(r'(?:^import [^"]*|url\()"([^":]+)"', re.MULTILINE)


class Redirected(Exception):
    """A page that was to be opened sent the browser elsewhere."""


class Answer(NamedTuple):
    status: int
    headers: dict[bytes, bytes]
    text: str

    @property
    def location(self) -> str:
        if self.status != 302:
            raise RuntimeError(f"A form was answered with {self.status}: {self.text}")
        return self.headers[b"location"].decode()


class _File(NamedTuple):
    # The header that asks whether it has changed, or nothing if a browser need not ask.
    question: str
    needs: list[str]


class Browser:
    # Every device has been here before, so all of them hold the same static files.
    _cache: dict[str, _File] = {}

    def __init__(self, site: str, cookies: dict[str, str] | None = None) -> None:
        self.site = site
        self.cookies = dict(cookies or {})
        self.server_errors = 0
        self._address = urlsplit(site)
        self._connection = _Connection()
        self._in_use = asyncio.Lock()

    @property
    def cookie(self) -> str:
        return "; ".join(map("=".join, self.cookies.items()))

    async def open(self, path: str) -> str:
        """Load a page, and check each script, stylesheet and picture that it needs."""
        page = await self.get(path)
        if page.status == 302:
            raise Redirected(path)
        if page.status != 200:
            raise RuntimeError(f"{path} answered {page.status}.")
        files = list(dict.fromkeys(_FILE_IN_PAGE.findall(page.text)))
        for file in files:
            files += [each for each in await self._check(file) if each not in files]
        return page.text

    async def get(self, path: str, headers: str = "") -> Answer:
        return await self.request("GET", path, headers)

    async def post(self, path: str, **fields: Any) -> Answer:
        form = urlencode(fields | {"csrfmiddlewaretoken": self.cookies["sumsleuth_csrf"]})
        kind = "Content-Type: application/x-www-form-urlencoded\r\n"
        return await self.request("POST", path, kind, form)

    async def request(self, method: str, path: str, headers: str = "", body: str = "") -> Answer:
        """No redirect is followed. If the server fails, the user tries again."""
        if body:
            headers += f"Origin: {self.site}\r\nContent-Length: {len(body)}\r\n"
        message = (
            f"{method} {path} HTTP/1.1\r\nHost: {self._address.netloc}\r\n"
            f"Cookie: {self.cookie}\r\nAccept-Encoding: gzip\r\n{headers}\r\n{body}"
        )
        for _ in range(TRIES):
            answer = await self._send(message.encode())
            # With no answer, the server closed an idle connection just as it was used.
            if answer is None:
                continue
            if answer.status < 500:
                return answer
            self.server_errors += 1
            await asyncio.sleep(RETRY_SECONDS)
        raise RuntimeError(f"{method} {path} failed {TRIES} times.")

    async def _send(self, message: bytes) -> Answer | None:
        async with self._in_use:
            if not self._connection.is_open:
                _, self._connection = await asyncio.get_running_loop().create_connection(
                    _Connection, "127.0.0.1", cast(int, self._address.port)
                )
            return await self._connection.ask(message, self.cookies)

    async def _check(self, path: str) -> list[str]:
        """Gives the files that this one needs."""
        if path not in self._cache:
            _, headers, text = await self.get(path)
            must_ask = b"no-cache" in headers[b"cache-control"]
            question = f"If-None-Match: {headers[b'etag'].decode()}\r\n" if must_ask else ""
            needs = {urljoin(path, each) for each in _FILE_IN_FILE.findall(text)}
            self._cache[path] = _File(question, sorted(needs))
        elif self._cache[path].question:
            await self.get(path, self._cache[path].question)
        return self._cache[path].needs


class _Connection(asyncio.Protocol):
    """httptools calls the methods whose names begin with `on_`."""

    is_open = False
    _answer: asyncio.Future[Answer | None] | None = None

    def ask(self, message: bytes, cookies: dict[str, str]) -> asyncio.Future[Answer | None]:
        self._headers: dict[bytes, bytes] = {}
        self._body, self._cookies = b"", cookies
        self._answer = asyncio.get_running_loop().create_future()
        self._transport.write(message)
        return self._answer

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport, self.is_open = cast(asyncio.Transport, transport), True
        self._parser = httptools.HttpResponseParser(self)

    def connection_lost(self, error: Exception | None) -> None:
        self.is_open = False
        self._settle(None)

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers[name.lower()] = value
        if name.lower() == b"set-cookie":
            cookie, _, content = value.decode().partition(";")[0].partition("=")
            self._cookies[cookie.strip()] = content

    def on_body(self, body: bytes) -> None:
        self._body += body

    def on_message_complete(self) -> None:
        body = gzip.decompress(self._body) if b"content-encoding" in self._headers else self._body
        self._settle(Answer(self._parser.get_status_code(), self._headers, body.decode()))

    def _settle(self, answer: Answer | None) -> None:
        if self._answer is not None and not self._answer.done():
            self._answer.set_result(answer)

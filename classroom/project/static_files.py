"""Serves static/ from memory, compressed, with nothing to build or collect first.

Pages name each file under a fingerprint of them all, so a browser keeps them without asking again,
and old scripts still never meet the pages of a new release.
"""

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any

from classroom.server.http import respond

# Not `mimetypes`: on Windows it asks the registry, which often calls scripts plain text.
CONTENT_TYPES = {
    ".css": b"text/css; charset=utf-8",
    ".js": b"text/javascript; charset=utf-8",
    ".svg": b"image/svg+xml",
}
_ADDRESS = re.compile(r"/static/(?:[0-9a-f]{16}/)?(.+)")
_KEEP, _ASK_EACH_TIME = b"max-age=31536000, immutable", b"no-cache"


@dataclass(frozen=True)
class _File:
    content_type: bytes
    plain: bytes
    compressed: bytes
    etag: bytes


@cache
def static_url(root: Path) -> str:
    listing = [(name, file.etag) for name, file in _files_in(root).items()]
    return f"/static/{_fingerprint(repr(listing).encode())}/"


def with_static_files(pages: Any, root: Path) -> Any:
    """Only the files found here at the start are ever served."""
    files, prefix = _files_in(root), static_url(root)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        address = _ADDRESS.fullmatch(scope["path"])
        if not address or address[1] not in files or scope["method"] not in ("GET", "HEAD"):
            await pages(scope, receive, send)
            return
        status, headers, body = _answer(files[address[1]], dict(scope["headers"]))
        # A page that was open during an upgrade still asks under its old fingerprint.
        is_current = scope["path"].startswith(prefix)
        headers[b"cache-control"] = _KEEP if is_current else _ASK_EACH_TIME
        await respond(send, status, headers.items(), body)

    return application


@cache
def _files_in(root: Path) -> dict[str, _File]:
    paths = sorted(path for path in root.rglob("*") if path.suffix in CONTENT_TYPES)
    return {path.relative_to(root).as_posix(): _read(path) for path in paths}


def _read(path: Path) -> _File:
    plain = path.read_bytes()
    # Weak, since one tag stands for both encodings.
    etag = f'W/"{_fingerprint(plain)}"'.encode()
    return _File(CONTENT_TYPES[path.suffix], plain, gzip.compress(plain, mtime=0), etag)


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _answer(file: _File, asked: dict[bytes, bytes]) -> tuple[int, dict[bytes, bytes], bytes]:
    headers = {b"etag": file.etag, b"vary": b"accept-encoding"}
    if file.etag in asked.get(b"if-none-match", b""):
        return HTTPStatus.NOT_MODIFIED, headers, b""
    body = file.plain
    if b"gzip" in asked.get(b"accept-encoding", b""):
        body = file.compressed
        headers[b"content-encoding"] = b"gzip"
    headers |= {b"content-type": file.content_type, b"content-length": str(len(body)).encode()}
    return HTTPStatus.OK, headers, body

"""Serves static/ from memory, compressed, with nothing to build or collect first."""

import gzip
import hashlib
from dataclasses import dataclass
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


@dataclass(frozen=True)
class _File:
    content_type: bytes
    plain: bytes
    compressed: bytes
    etag: bytes


def with_static_files(pages: Any, root: Path, prefix: str) -> Any:
    """Only the files found here at the start are ever served."""
    files = {
        prefix + path.relative_to(root).as_posix(): _read(path)
        for path in root.rglob("*")
        if path.suffix in CONTENT_TYPES
    }

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] not in files or scope["method"] not in ("GET", "HEAD"):
            await pages(scope, receive, send)
            return
        status, headers, body = _answer(files[scope["path"]], dict(scope["headers"]))
        await respond(send, status, headers.items(), body)

    return application


def _read(path: Path) -> _File:
    plain = path.read_bytes()
    # Weak, since one tag stands for both encodings.
    etag = f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"'.encode()
    return _File(CONTENT_TYPES[path.suffix], plain, gzip.compress(plain, mtime=0), etag)


def _answer(file: _File, asked: dict[bytes, bytes]) -> tuple[int, dict[bytes, bytes], bytes]:
    # Browsers keep a copy but always ask, so old scripts never meet the pages of a new release.
    headers = {b"cache-control": b"no-cache", b"etag": file.etag, b"vary": b"accept-encoding"}
    if file.etag in asked.get(b"if-none-match", b""):
        return HTTPStatus.NOT_MODIFIED, headers, b""
    body = file.plain
    if b"gzip" in asked.get(b"accept-encoding", b""):
        body = file.compressed
        headers[b"content-encoding"] = b"gzip"
    headers |= {b"content-type": file.content_type, b"content-length": str(len(body)).encode()}
    return HTTPStatus.OK, headers, body

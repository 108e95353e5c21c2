"""A file's sheets. Its kind is told from its bytes, since names and endings are often wrong."""

import io
import re
import zipfile
import zlib

from classroom.roster import delimited, limits, oneroster
from classroom.roster.decoding import decode
from classroom.roster.errors import BadRoster
from classroom.roster.sheets import Sheet
from classroom.roster.workbooks import read_workbook
from games.engine.phrases import Words, phrase

_KINDS_BY_START = {
    b"%PDF": phrase("a PDF"),
    b"\x89PNG": phrase("a picture"),
    b"\xff\xd8\xff": phrase("a picture"),
    b"GIF8": phrase("a picture"),
    b"{\\rtf": phrase("a formatted document"),
    b"\xd0\xcf\x11\xe0": phrase("an old Office file (.xls or .doc), or one with a password"),
    b"\x1f\x8b": phrase("a gzip file"),
}
_KINDS_BY_MEMBER = {
    "word/document.xml": phrase("a Word document"),
    "ppt/presentation.xml": phrase("a presentation"),
    "content.xml": phrase("an OpenDocument file"),
    "Index/Document.iwa": phrase("a Numbers or Pages document"),
}
_MARKUP = re.compile(r"\s*(<[!?a-zA-Z]|\{\s*\"|\[\s*[\[{\"])")
# The other methods cannot be stopped part of the way through a block.
_SAFE_PACKING = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_TEXT_ENDINGS = (".csv", ".tsv", ".txt")


def read_sheets(data: bytes) -> list[Sheet]:
    if len(data) > limits.LARGEST_FILE:
        raise BadRoster(limits.FILE_TOO_LARGE)
    for start, kind in _KINDS_BY_START.items():
        if data.startswith(start):
            raise _wrong_kind(kind)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _read_zip(data)
    return [_read_text("", data)]


def _read_text(name: str, data: bytes) -> Sheet:
    text, notes = decode(data)
    if _MARKUP.match(text):
        raise _wrong_kind(phrase("a web page, XML or JSON"))
    return Sheet(name, delimited.read_rows(text), notes)


def _read_zip(data: bytes) -> list[Sheet]:
    members = _unpack(data)
    if "xl/workbook.xml" in members:
        return read_workbook(data)
    for member, kind in _KINDS_BY_MEMBER.items():
        if member in members:
            raise _wrong_kind(kind)
    texts = {}
    for path, content in members.items():
        name = re.split(r"[/\\]", path)[-1].lower()
        if name in texts and name == oneroster.USERS:
            raise BadRoster(
                phrase(
                    "The zip file holds more than one {name}. Upload only one export.", name=name
                )
            )
        if name.endswith(_TEXT_ENDINGS) and not name.startswith("."):
            texts[name] = content
    if oneroster.USERS in texts:
        return [oneroster.read_oneroster(texts)]
    if "students.csv" in texts:
        return [_read_text("students.csv", texts["students.csv"])]
    raise BadRoster(
        phrase(
            "The zip file holds no {file}. Unpack it, and upload the list.", file=oneroster.USERS
        )
    )


def _unpack(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > limits.LARGEST_UNPACKED:
                limit = limits.LARGEST_UNPACKED // limits.MEGABYTE
                raise BadRoster(
                    phrase("The file is too large unpacked: the limit is {limit} MB.", limit=limit)
                )
            return {member.filename: _unpack_member(archive, member) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise BadRoster(phrase("The file is damaged or incomplete. Download it again.")) from error


def _unpack_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    has_password = member.flag_bits & 1
    if has_password or member.compress_type not in _SAFE_PACKING:
        raise BadRoster(phrase("The zip file has a password or unusual packing. Unpack it first."))
    with archive.open(member) as file:
        # Never more than it declared. If it holds more, its checksum fails.
        return file.read(member.file_size + 1)


def _wrong_kind(kind: Words) -> BadRoster:
    return BadRoster(
        phrase(
            "This is {kind}, which cannot be read as a class list. "
            "Save the list as .xlsx or CSV, or copy the names and paste them.",
            kind=kind,
        )
    )

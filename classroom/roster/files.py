"""A file's sheets. Its kind is told from its bytes, since names and endings are often wrong."""

import io
import re
import zipfile
import zlib
from collections.abc import Mapping

import chardet

from classroom.roster import delimited, limits, oneroster, workbooks
from classroom.roster.errors import BadRoster
from classroom.roster.sheets import Sheet
from classroom.roster.tables import OLD_ENCODINGS
from games.engine.phrases import Words, phrase

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_KINDS_BY_START = {
    b"%PDF": phrase("a PDF"),
    b"\x89PNG": phrase("a picture"),
    b"\xff\xd8\xff": phrase("a picture"),
    b"GIF8": phrase("a picture"),
    b"{\\rtf": phrase("a formatted document"),
    b"\x1f\x8b": phrase("a gzip file"),
}
_KINDS_BY_MEMBER = {
    "word/document.xml": phrase("a Word document"),
    "ppt/presentation.xml": phrase("a presentation"),
    "Index/Document.iwa": phrase("a Numbers or Pages document"),
}
_HTML_TABLE = re.compile(r"<t[dh][\s>]", re.IGNORECASE)
_MARKUP = re.compile(r"\s*(<[!?a-zA-Z]|\{\s*\"|\[\s*[\[{\"])")
_STUDENT_FILES = (oneroster.USERS, "students.csv", "student.csv")


def read_sheets(data: bytes, encoding: str = "") -> list[Sheet]:
    """Text is read in `encoding`, if one is given."""
    if len(data) > limits.LARGEST_FILE:
        raise BadRoster(limits.FILE_TOO_LARGE)
    for start, kind in _KINDS_BY_START.items():
        if data.startswith(start):
            raise _wrong_kind(kind)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return workbooks.read_xls(data)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _read_zip(data, encoding)

    encoding = encoding or _encoding_of(data)
    text = _decoded(data, encoding)
    shown = "" if encoding in _UNICODE else encoding
    if not _MARKUP.match(text):
        return [Sheet("", delimited.read_rows(text), shown)]
    if not _HTML_TABLE.search(text):
        raise _wrong_kind(phrase("a web page with no table, XML or JSON"))
    tables = enumerate(workbooks.html_tables(text), start=1)
    return [Sheet(str(number), rows, shown) for number, rows in tables]


def _encoding_of(data: bytes) -> str:
    found = chardet.detect(
        data,
        include_encodings=[*_UNICODE, *OLD_ENCODINGS],
        max_bytes=limits.LARGEST_UNPACKED,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise BadRoster(phrase("This is not text or a spreadsheet, so it is not a class list."))
    return found["encoding"]


def _decoded(data: bytes, encoding: str) -> str:
    return data.decode(encoding, errors="replace").removeprefix("\ufeff")


def _read_zip(data: bytes, encoding: str) -> list[Sheet]:
    members = _unpack(data)
    if "xl/workbook.xml" in members:
        return workbooks.read_xlsx(data, members)
    if "content.xml" in members:
        return workbooks.read_ods(data, members)
    for member, kind in _KINDS_BY_MEMBER.items():
        if member in members:
            raise _wrong_kind(kind)

    files = _by_file_name(members)
    name = next((name for name in _STUDENT_FILES if name in files), None)
    if name is None:
        raise BadRoster(
            phrase(
                "The zip file holds no {file}. Unpack it, and upload the list.",
                file=oneroster.USERS,
            )
        )
    encoding = encoding or _encoding_of(files[name])
    rows = delimited.read_rows(_decoded(files[name], encoding))
    others = {each: _decoded(files[each], encoding) for each in oneroster.FILES if each in files}
    shown = "" if encoding in _UNICODE else encoding
    return [Sheet(name, oneroster.joined(rows, others), shown, others)]


def _by_file_name(members: Mapping[str, bytes]) -> dict[str, bytes]:
    files = {}
    for path, content in members.items():
        name = re.split(r"[/\\]", path)[-1].lower()
        if name in files and name in _STUDENT_FILES:
            raise BadRoster(
                phrase(
                    "The zip file holds more than one {name}. Upload only one export.", name=name
                )
            )
        files[name] = content
    return files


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
    # The other methods cannot be stopped part of the way through a block.
    if has_password or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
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

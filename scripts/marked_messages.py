"""Finding the messages that Python files and templates mark for translation."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from django.utils.translation.template import templatize

# What each function's first arguments are. Its `_lazy` twin takes the same.
MARKERS = {
    "_": ("english",),
    "gettext": ("english",),
    "gettext_noop": ("english",),
    "phrase": ("english",),
    "ngettext": ("english", "plural"),
    "counted": ("english", "plural"),
    "pgettext": ("context", "english"),
    "npgettext": ("context", "english", "plural"),
}
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_TEMPLATE_CALL = re.compile(rf"\b(?:_|n?p?gettext)\({_STRING}(?:, {_STRING})*")


@dataclass(frozen=True)
class Message:
    english: str
    plural: str = ""
    context: str | None = None


def marked_in_app(root: Path, app: str) -> dict[Message, str]:
    """Each message with the first file that has it, in the order of the source."""
    files = [*(root / app).rglob("*.py"), *(root / "templates" / app).rglob("*.*")]
    if app == "classroom":
        files += (root / "templates").glob("*.html")
    found: dict[Message, str] = {}
    for path in sorted(files):
        for message in _marked_in_file(path):
            found.setdefault(message, path.relative_to(root).as_posix())
    return found


def _marked_in_file(path: Path) -> Iterator[Message]:
    source = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        calls = _TEMPLATE_CALL.findall(templatize(source, origin=str(path)))
        source = "\n".join(f"{call})" for call in calls)
    nodes = [node for node in ast.walk(ast.parse(source, path)) if isinstance(node, ast.Call)]
    for call in sorted(nodes, key=lambda call: (call.lineno, call.col_offset)):
        if message := _message_of(call, path):
            yield message


def _message_of(call: ast.Call, path: Path) -> Message | None:
    name = ast.unparse(call.func).rpartition(".")[2].removesuffix("_lazy")
    parts = {}
    for role, argument in zip(MARKERS.get(name, ()), call.args, strict=False):
        if isinstance(argument, ast.JoinedStr):
            raise ValueError(f"{path}:{call.lineno}: an f-string cannot be translated.")
        if not (isinstance(argument, ast.Constant) and isinstance(argument.value, str)):
            return None
        parts[role] = argument.value
    return Message(**parts) if parts.get("english") else None

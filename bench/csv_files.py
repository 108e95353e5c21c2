"""Reading a file of answers."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path


def read_rows(path: Path, needed: Sequence[str]) -> list[dict[str, str]]:
    """Cells come without the spaces around them, and a short row is filled with blanks."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        rows = csv.DictReader(io.StringIO(text, newline=""), restval="")
        found = [
            {name.strip().lower(): cell.strip() for name, cell in row.items() if name}
            for row in rows
        ]
    except (OSError, UnicodeDecodeError, csv.Error) as error:
        raise SystemExit(f"{path} cannot be read: {error}") from error
    headings = [name.strip().lower() for name in rows.fieldnames or ()]
    if missing := [name for name in needed if name not in headings]:
        raise SystemExit(
            f"{path} needs commas between its columns, and lacks: {', '.join(missing)}."
        )
    return [row for row in found if any(row.values())]

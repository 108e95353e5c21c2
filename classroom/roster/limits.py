"""How much a class list may hold."""

from classroom.roster.errors import BadRoster

MEGABYTE = 1024 * 1024
LARGEST_FILE = 5 * MEGABYTE
LARGEST_UNPACKED = 20 * MEGABYTE
MOST_ROWS = 5_000
# Titles and headings do not count as rows. They have to be among the first so many.
MOST_TITLE_ROWS = 100
MOST_COLUMNS = 500

FILE_TOO_LARGE = (
    f"The file is too large: the limit is {LARGEST_FILE // MEGABYTE} MB. "
    "Export only one class, or only the names."
)


def check_row_count(count: int) -> None:
    if count > MOST_ROWS:
        raise BadRoster(f"The list has more than {MOST_ROWS:,} rows. Export only one class.")

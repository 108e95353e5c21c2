"""How much a class list may hold."""

from classroom.roster.errors import BadRoster
from games.engine.phrases import phrase

MEGABYTE = 1024 * 1024
LARGEST_FILE = 5 * MEGABYTE
LARGEST_UNPACKED = 20 * MEGABYTE
MOST_ROWS = 5_000
# Titles and headings do not count as rows. They have to be among the first so many.
MOST_TITLE_ROWS = 100
MOST_COLUMNS = 500
# A file is read or refused within these, whatever it holds.
MOST_SECONDS = 2
MOST_MEMORY = 200 * MEGABYTE

FILE_TOO_LARGE = phrase(
    "The file is too large: the limit is {limit} MB. Export only one class, or only the names.",
    limit=LARGEST_FILE // MEGABYTE,
)


def check_row_count(count: int) -> None:
    if count > MOST_ROWS:
        raise BadRoster(
            phrase("The list has more than {most:,} rows. Export only one class.", most=MOST_ROWS)
        )

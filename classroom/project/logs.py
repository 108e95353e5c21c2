"""Log lines without names or codes. Either can be in an address or in an error's message."""

import logging
import traceback
from collections.abc import Iterator
from copy import copy
from typing import Any

# Their first line tells of the machine, such as a full disk, and quotes no data.
_MACHINE_ERRORS = {"OperationalError", "InterfaceError", "ConnectionError", "TimeoutError"}


class DiscreetFormatter(logging.Formatter):
    """Gives a request's route in place of its path, and an error's kind in place of its text."""

    def format(self, record: logging.LogRecord) -> str:
        record = copy(record)
        if isinstance(record.args, tuple):
            record.args = tuple(map(_discreet, record.args))
        elif record.args and "exc" in record.args:
            # Celery has already turned the error into text.
            record.args = {**record.args, "exc": "an error"}
        message = record.getMessage()
        if request := getattr(record, "request", None):
            match = getattr(request, "resolver_match", None)
            route = f"/{match.route}" if match else "an unknown route"
            message = f"{request.method} {route} failed."
        for error in _causes(record.exc_info[1] if record.exc_info else None):
            # As in asyncio's report of a task that failed.
            message = message.replace(repr(error), _summary(error))
        record.msg, record.args, record.exc_text = message, None, None
        return super().format(record)

    def formatException(self, exc_info: Any) -> str:
        parts = [
            "Traceback (most recent call last):\n"
            + "".join(traceback.format_tb(error.__traceback__))
            + _summary(error)
            for error in _causes(exc_info[1])
        ]
        return "\n\nThat led to:\n\n".join(reversed(parts))


def _discreet(argument: object) -> object:
    return _summary(argument) if isinstance(argument, BaseException) else argument


def _summary(error: BaseException) -> str:
    kind = type(error).__qualname__
    if isinstance(error, OSError) and error.strerror:
        return f"{kind}: {error.strerror}"
    if any(each.__name__ in _MACHINE_ERRORS for each in type(error).__mro__):
        first_line = str(error).strip().partition("\n")[0]
        return f"{kind}: {first_line}"
    return kind


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__

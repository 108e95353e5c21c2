"""Checks on JSON from outside. Each gives the value back or refuses it."""

from typing import Any

from games.engine.api import JsonObject, Option, Refusal
from games.engine.phrases import Words, phrase


def is_whole(value: object) -> bool:
    # Not isinstance: True would pass for 1.
    return type(value) is int


def whole_number(value: Any, low: int, high: int, what: Words) -> int:
    if not is_whole(value) or not low <= value <= high:
        gaps = {"what": what, "low": low, "high": high}
        raise Refusal(
            "bad_value", phrase("{what} must be a whole number from {low} to {high}.", **gaps)
        )
    return int(value)


def a_list(value: Any, what: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise Refusal("bad_value", f"{what} must be a list.")
    if length is not None and len(value) != length:
        raise Refusal("bad_value", f"{what} must be a list of {length}, not {len(value)}.")
    return value


def an_object(value: Any, what: str) -> JsonObject:
    if not isinstance(value, dict):
        raise Refusal("bad_value", f"{what} must be a JSON object.")
    return value


def option_value(option: Option, given: JsonObject) -> Any:
    """The value of a switch or a choice, with the default in place of an omitted one."""
    value = given.get(option.name)
    if value is None:
        return option.default
    allowed = [choice for choice, _ in option.choices] or [False, True]
    if not any(type(value) is type(choice) and value == choice for choice in allowed):
        listed = ", ".join(str(choice).lower() for choice in allowed if choice is not None)
        raise Refusal("bad_option", f'Option "{option.name}" must be one of: {listed}.')
    return value


def number_choices(low: int, high: int) -> tuple[tuple[int, str], ...]:
    return tuple((number, str(number)) for number in range(low, high + 1))


def listed_values(option: Option, given: JsonObject) -> tuple[Any, ...]:
    """The values of an option that is a list, in the order of its choices."""
    values = given.get(option.name)
    allowed = [choice for choice, _ in option.choices]
    if values is not None and not (isinstance(values, list) and all(v in allowed for v in values)):
        listed = ", ".join(map(str, allowed))
        raise Refusal("bad_option", f'Option "{option.name}" must be a list of any of: {listed}.')
    return tuple(choice for choice in allowed if choice in (values or ()))

"""The median and the worst of several runs of a benchmark."""

from collections.abc import Callable
from statistics import median
from typing import Any

Figures = dict[str, Any]
# Of every other figure, more is worse.
LESS_IS_WORSE = {
    *("moves_per_second", "acknowledged_moves", "sockets", "sockets_once_back"),
    *("reports_opened", "hints_given", "happened"),
}


def repeat(run: Callable[[], Figures], times: int) -> Figures:
    """Each field keeps its place, and holds the median."""
    runs = [run() for _ in range(times)]
    if times == 1:
        return runs[0]
    values = {name: [each[name] for each in runs] for name in runs[0]}
    medians = {name: _pick(median, each) for name, each in values.items()}
    worst = {
        name: _pick(min if name in LESS_IS_WORSE else max, each) for name, each in values.items()
    }
    return medians | {"worst": worst, "runs": runs}


def _pick(choose: Callable[[list[float]], float], values: list[Any]) -> Any:
    if isinstance(values[0], str):
        return values[0]
    if isinstance(values[0], dict):
        names = dict.fromkeys(name for each in values for name in each)
        return {name: _pick(choose, [each.get(name, 0) for each in values]) for name in names}
    return round(choose(values), 3)

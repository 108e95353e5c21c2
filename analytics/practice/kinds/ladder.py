"""How hard the next puzzle is.

A miss takes a student one rung down, and it takes three right answers to climb back. They hover
where that balances, which is where they solve three in four, whatever the rungs are like.
"""

from collections.abc import Sequence

SUCCESS = 0.75
_UP = (1 - SUCCESS) / SUCCESS
# A student with no evidence starts here, and each unit of log-odds in their level adds one rung.
_START = 1


def rung_after(results: Sequence[bool], level: float, top_rung: int) -> int:
    """`results` are the student's earlier ones of this kind, oldest first."""
    height = min(max(_START + level, 0), top_rung / 2)
    has_missed = False
    for is_right in results:
        has_missed = has_missed or not is_right
        # Until the first miss, climb quickly: puzzles that are too easy bore.
        step = -1 if not is_right else _UP if has_missed else 1
        height = min(max(height + step, 0), top_rung)
    return round(height)

"""Sums and differences of any number of whole cards, found without trying them one by one."""

from collections.abc import Sequence

# How many number cards a sum has, and how many of those it subtracts.
Size = tuple[int, int]


class WholeSums:
    """For each size, the totals within reach are the set bits of one integer.

    So taking a card into all of them at once is a single shift.
    """

    def __init__(self, numbers: Sequence[int], most_numbers: int, most_subtracted: int) -> None:
        self._numbers = numbers
        self._most_numbers, self._most_subtracted = most_numbers, most_subtracted
        self._zero_bit = sum(abs(number) for number in numbers)
        # Item n holds the totals within reach of the first n cards.
        self._totals = [{(0, 0): 1 << self._zero_bit}]
        for number in numbers:
            self._totals.append(self._with_card(self._totals[-1], number))

    def sizes_for(self, target: int) -> list[Size]:
        # The first card of a match has no sign before it, so it cannot be subtracted.
        return [
            (count, subtracted)
            for count, subtracted in self._totals[-1]
            if subtracted < count and self._reaches(-1, (count, subtracted), target)
        ]

    def example(self, size: Size, target: int) -> tuple[list[int], list[int]]:
        """The cards that are added, and those that are taken away."""
        added, taken = [], []
        count, subtracted = size
        for index, number in reversed(list(enumerate(self._numbers))):
            if self._reaches(index, (count, subtracted), target):
                continue
            count -= 1
            if self._reaches(index, (count, subtracted), target - number):
                added.append(number)
                target -= number
            else:
                subtracted -= 1
                taken.append(number)
                target += number
        return added, taken

    def _with_card(self, totals: dict[Size, int], number: int) -> dict[Size, int]:
        grown = dict(totals)
        for (count, subtracted), bits in totals.items():
            if count == self._most_numbers:
                continue
            added = (count + 1, subtracted)
            grown[added] = grown.get(added, 0) | _shifted(bits, number)
            if subtracted < self._most_subtracted:
                taken = (count + 1, subtracted + 1)
                grown[taken] = grown.get(taken, 0) | _shifted(bits, -number)
        return grown

    def _reaches(self, cards: int, size: Size, total: int) -> bool:
        bit = self._zero_bit + total
        return bit >= 0 and bool(self._totals[cards].get(size, 0) >> bit & 1)


def _shifted(bits: int, by: int) -> int:
    return bits << by if by >= 0 else bits >> -by

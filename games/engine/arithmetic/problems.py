"""Something to work out, and the steps that it takes."""

from typing import NamedTuple

from games.engine.arithmetic.cards import Form, Hand, Number, Parts, numbers_in, parts_of
from games.engine.arithmetic.matches import Match, has_product, signs_in, total_of, with_signs


class Step(NamedTuple):
    """One whole number, added to or taken from the total so far."""

    before: int
    is_subtracted: bool
    number: int

    @property
    def after(self) -> int:
        return self.before - self.number if self.is_subtracted else self.before + self.number

    @property
    def regroups(self) -> bool:
        if min(self.before, self.number, self.after) < 0 or max(self.before, self.number) < 10:
            return False
        if not self.is_subtracted:
            return any(self.before % place + self.number % place >= place for place in (10, 100))
        # 12 − 5 is a number fact, and 32 − 5 a regrouping.
        borrows = any(self.before % place < self.number % place for place in (10, 100))
        return self.before >= 20 and borrows

    @property
    def crosses_ten(self) -> bool:
        return not self.is_subtracted and max(self.before, self.number) < 10 < self.after


class Problem(NamedTuple):
    cards: Hand
    # One for each gap, and so none for a single card that is to be written another way.
    signs: str
    total: Number

    @classmethod
    def of(cls, match: Match) -> "Problem":
        return cls(tuple(numbers_in(match)), signs_in(match), total_of(match))

    @property
    def match(self) -> Match:
        return with_signs(self.cards, self.signs)

    @property
    def parts(self) -> list[Parts]:
        return [parts_of(card) for card in self.cards]

    @property
    def forms(self) -> set[Form]:
        return {parts.form for parts in self.parts}

    @property
    def values(self) -> list[Number]:
        return [parts.value for parts in self.parts]

    @property
    def has_product(self) -> bool:
        return has_product(self.signs)

    @property
    def is_whole_sum(self) -> bool:
        return bool(self.signs) and not self.has_product and self.forms == {"whole"}

    @property
    def steps(self) -> list[Step]:
        """Only for a whole sum."""
        total, *others = (parts.top for parts in self.parts)
        steps = []
        for sign, number in zip(self.signs, others, strict=True):
            steps.append(Step(total, sign == "-", number))
            total = steps[-1].after
        return steps

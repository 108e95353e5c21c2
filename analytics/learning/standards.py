"""Common Core standards. One is claimed only by decisions that exercised it."""

from dataclasses import dataclass

from analytics.learning.evidence import RIGHT, WRONG, Evidence, Finding, Indicator, Outcome
from games.engine.phrases import Words, phrase


@dataclass(frozen=True, kw_only=True, eq=False)
class Standard(Indicator):
    outcomes: tuple[Outcome, ...] = (RIGHT, WRONG)
    # The games touch on it, but do not assess it.
    is_supporting: bool = False


def _standard(code: str, meaning: Words, *, is_supporting: bool = False) -> Standard:
    return Standard(key=code, title=code, meaning=meaning, is_supporting=is_supporting)


PROPERTIES = _standard(
    "1.OA.B.3", phrase("Reordering and grouping to add three or more numbers within 20")
)
WITHIN_20 = _standard("1.OA.C.6", phrase("Adding and subtracting within 20"))
UNKNOWN_NUMBER = _standard(
    "1.OA.D.8", phrase("Finding the number that completes an equation within 20")
)
MENTAL_WITHIN_20 = _standard("2.OA.B.2", phrase("Adding and subtracting within 20 in one's head"))
WITHIN_100 = _standard("2.NBT.B.5", phrase("Adding and subtracting two-digit numbers within 100"))
WITHIN_1000 = _standard("3.NBT.A.2", phrase("Adding and subtracting within 1,000"))
UNKNOWN_FACTOR = _standard(
    "3.OA.A.4", phrase("Finding the number that completes a multiplication or a division")
)
FACTS = _standard("3.OA.C.7", phrase("Multiplying and dividing within 100"))
SIMPLE_EQUIVALENCE = _standard("3.NF.A.3", phrase("Recognizing simple equivalent fractions"))
EQUIVALENCE = _standard("4.NF.A.1", phrase("Recognizing and making equivalent fractions"))
LIKE_DENOMINATORS = _standard(
    "4.NF.B.3", phrase("Adding and subtracting fractions and mixed numbers with like denominators")
)
FRACTION_TIMES_WHOLE = _standard("4.NF.B.4", phrase("Multiplying a fraction by a whole number"))
DECIMAL_NOTATION = _standard("4.NF.C.6", phrase("Writing tenths and hundredths as decimals"))
TO_HUNDREDTHS = _standard("5.NBT.B.7", phrase("The four operations with decimals to hundredths"))
UNLIKE_DENOMINATORS = _standard(
    "5.NF.A.1", phrase("Adding and subtracting fractions with unlike denominators")
)
FRACTION_PRODUCTS = _standard("5.NF.B.4", phrase("Multiplying a fraction by a fraction"))
UNIT_DIVISION = _standard("5.NF.B.7", phrase("Dividing with a unit fraction and a whole number"))
FRACTION_DIVISION = _standard("6.NS.A.1", phrase("Dividing fractions"))
ANY_DECIMALS = _standard("6.NS.B.3", phrase("The four operations with decimals of many digits"))
PERCENT_OF = _standard("6.RP.A.3c", phrase("Finding a percent of a quantity"))
ORDER_OF_OPERATIONS = _standard("6.EE.A.2c", phrase("Following the order of operations"))
SIGNED_PRODUCTS = _standard("7.NS.A.2", phrase("Multiplying and dividing with negative numbers"))
RATIONAL_NUMBERS = _standard(
    "7.NS.A.3", phrase("The four operations with signed fractions and decimals"), is_supporting=True
)
ANY_FORM = _standard(
    "7.EE.B.3", phrase("Changing between the forms of a number"), is_supporting=True
)
SIGNED_SUMS = _standard("7.NS.A.1", phrase("Adding and subtracting with negative numbers"))
NEGATIVES = _standard("6.NS.C", phrase("Understanding negative numbers"), is_supporting=True)
PERSEVERING = _standard(
    "MP1", phrase("Making sense of a problem and its constraints"), is_supporting=True
)
STRUCTURE = _standard("MP7", phrase("Making use of structure"), is_supporting=True)

STANDARDS = (
    PROPERTIES,
    WITHIN_20,
    UNKNOWN_NUMBER,
    MENTAL_WITHIN_20,
    WITHIN_100,
    WITHIN_1000,
    UNKNOWN_FACTOR,
    FACTS,
    SIMPLE_EQUIVALENCE,
    EQUIVALENCE,
    LIKE_DENOMINATORS,
    FRACTION_TIMES_WHOLE,
    DECIMAL_NOTATION,
    TO_HUNDREDTHS,
    UNLIKE_DENOMINATORS,
    FRACTION_PRODUCTS,
    UNIT_DIVISION,
    FRACTION_DIVISION,
    ANY_DECIMALS,
    PERCENT_OF,
    ORDER_OF_OPERATIONS,
    SIGNED_SUMS,
    SIGNED_PRODUCTS,
    RATIONAL_NUMBERS,
    ANY_FORM,
    NEGATIVES,
    PERSEVERING,
    STRUCTURE,
)


def exercised(*standards: Standard, passed: bool) -> Evidence:
    return {each.key: Finding(RIGHT.key if passed else WRONG.key) for each in standards}

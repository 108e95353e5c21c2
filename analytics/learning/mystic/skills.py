"""The skills and the error patterns that Mystic Codes can show."""

from analytics.learning.patterns import Pattern
from analytics.learning.skills import CHOICE, Skill

ARITHMETIC = Skill(
    key="arithmetic",
    title="Sums overall",
    meaning="First tries at a sum of two or more cards. A harder sum counts for more.",
    preset="short",
    question="Say your sum aloud, one step at a time. What is the total after each card?",
    for_parents="add and subtract accurately in their head",
    at_home="Add up a few prices or scores together, saying the total aloud after each one.",
    is_graded=True,
)
TWO_ADDENDS = Skill(
    key="two_addends",
    title="Two addends",
    meaning="Adding two numbers, with no negative number and no regrouping.",
    family="sums",
    preset="starter",
    question="Which pairs of numbers make 9? How do you know that you have them all?",
    for_parents="add two numbers",
)
MORE_ADDENDS = Skill(
    key="more_addends",
    title="Three or more",
    meaning="Adding three or more numbers, with no negative number and no regrouping.",
    family="sums",
    preset="starter",
    question="For 3 + 4 + 7, which two would you add first, and why?",
    for_parents="add three or more numbers",
)
CROSSING_TEN = Skill(
    key="crossing_ten",
    title="Crossing ten",
    meaning="Adding a one-digit number that takes the total from under 10 to over 10.",
    family="sums",
    preset="short",
    question="For 8 + 5, how many does 8 need to make 10? What is left of the 5?",
    for_parents="add past ten, as in 8 + 5",
)
SUBTRACTION = Skill(
    key="subtraction",
    title="Subtraction",
    meaning="Taking a number away with a ± card, with no negative number.",
    family="sums",
    preset="short",
    question="What is 12 − 5? Which addition would check it?",
    for_parents="subtract",
)
REGROUPING = Skill(
    key="regrouping",
    title="Two-digit regrouping",
    meaning="Sums with a two-digit number in which the ones carry or borrow.",
    family="sums",
    preset="hundred",
    question="For 47 + 38, the ones make 15. Where does the ten in that 15 go?",
    for_parents="carry and borrow with two-digit numbers",
)
NEGATIVES = Skill(
    key="negatives",
    title="Negative numbers",
    meaning="Sums with a negative card or a negative target.",
    family="sums",
    preset="integers",
    question="Start at 5 on a number line. Where does adding −8 take you?",
    for_parents="work with negative numbers",
)
MINUS_NEGATIVE = Skill(
    key="minus_negative",
    title="Subtracting a negative",
    meaning="Taking away a negative card.",
    family="sums",
    preset="integers",
    question="Continue the list: 5 − 2, 5 − 1, 5 − 0, 5 − (−1). What happens each time?",
    for_parents="subtract a negative number",
)
NOTICING = Skill(
    key="noticing",
    title="Noticing a short match",
    meaning="Turns with no card equal to the target, but a match of two or three cards. Passing "
    "one up is no error, and a turn with a wrong sum is not counted.",
    outcomes=CHOICE,
    preset="starter",
    question="The target is 9. Take your lowest card: what would it need? Do you hold that?",
    for_parents="spot which numbers make a given total",
    at_home="Lay out eight playing cards, name a total, and look for cards that add up to it.",
)
CODES = Skill(
    key="codes",
    title="Fitting a code to the answers",
    meaning="Code guesses after the first. One that cannot be the code, but is as good a question "
    "as any that can, is not counted.",
    preset="short",
    question="If your guess were the code, what answer would the last guess have got?",
    for_parents="check a guess against earlier clues",
    at_home="Play “twenty questions”. Before each guess, check it against every answer so far.",
)
SKILLS = (
    ARITHMETIC,
    TWO_ADDENDS,
    MORE_ADDENDS,
    CROSSING_TEN,
    SUBTRACTION,
    REGROUPING,
    NEGATIVES,
    MINUS_NEGATIVE,
    NOTICING,
    CODES,
)

IGNORED_MINUS = Pattern(
    key="ignored_minus",
    title="Ignoring a minus sign",
    meaning="Takes 8 + (−3) to be 11.",
    for_parents="overlooking a minus sign, so that 8 + (−3) comes out as 11",
    skill=NEGATIVES,
    question="Are 8 + 3 and 8 + (−3) the same? Show both on a number line.",
)
REVERSED = Pattern(
    key="reversed",
    title="Reversed subtraction",
    meaning="Takes 3 − 8 to be 5.",
    for_parents="subtracting the wrong way round, so that 3 − 8 comes out as 5",
    skill=SUBTRACTION,
    question="Are 8 − 3 and 3 − 8 the same? Tell a story for each.",
)
DROPPED_CARRY = Pattern(
    key="dropped_carry",
    title="A dropped carry",
    meaning="Takes 47 + 38 to be 75.",
    for_parents="forgetting to carry, so that 47 + 38 comes out as 75",
    skill=REGROUPING,
    question="Estimate 47 + 38 first. Can it be less than 80?",
)
SMALLER_FROM_LARGER = Pattern(
    key="smaller_from_larger",
    title="Smaller digit from larger",
    meaning="Takes 52 − 17 to be 45.",
    for_parents="forgetting to borrow, so that 52 − 17 comes out as 45",
    skill=REGROUPING,
    question="For 52 − 17, can you take 7 ones from 2 ones? Check your answer by adding 17 back.",
)
DOUBLE_NEGATIVE = Pattern(
    key="double_negative",
    title="The double negative",
    meaning="Takes 5 − (−3) to be 2.",
    for_parents="treating 5 − (−3) as if it were 5 − 3",
    skill=MINUS_NEGATIVE,
    question="5 − 3 is 2. Can 5 − (−3) be 2 as well? How far is it from −3 to 5?",
)
OFF_BY_ONE = Pattern(
    key="off_by_one",
    title="Off by one",
    meaning="Takes 6 + 3 to be 8 or 10.",
    for_parents="miscounting by one, so that 6 + 3 comes out as 8 or 10",
    skill=TWO_ADDENDS,
    question="Count on 3 from 6, aloud. Which number do you say first?",
)
PATTERNS = (
    IGNORED_MINUS,
    REVERSED,
    DROPPED_CARRY,
    SMALLER_FROM_LARGER,
    DOUBLE_NEGATIVE,
    OFF_BY_ONE,
)

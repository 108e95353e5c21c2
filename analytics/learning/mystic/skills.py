"""The skills and the error patterns that Mystic Codes can show."""

from dataclasses import replace

from analytics.learning.patterns import Pattern
from analytics.learning.skills import CHOICE, Skill
from games.engine.phrases import phrase

ARITHMETIC = Skill(
    key="arithmetic",
    title=phrase("Sums overall"),
    meaning=phrase("First tries at a sum of two or more cards. A harder sum counts for more."),
    preset="short",
    question=phrase("Say your sum aloud, one step at a time. What is the total after each card?"),
    for_parents=phrase("get right answers to the problems in the games"),
    at_home=phrase("Work through a few problems from class together, saying each step aloud."),
    is_graded=True,
)
TWO_ADDENDS = Skill(
    key="two_addends",
    title=phrase("Two addends"),
    meaning=phrase("Adding two numbers, with no negative number and no regrouping."),
    family="sums",
    preset="starter",
    question=phrase("Which pairs of numbers make 9? How do you know that you have them all?"),
    for_parents=phrase("add two numbers"),
)
MORE_ADDENDS = Skill(
    key="more_addends",
    title=phrase("Three or more"),
    meaning=phrase("Adding three or more numbers, with no negative number and no regrouping."),
    family="sums",
    preset="starter",
    question=phrase("For 3 + 4 + 7, which two would you add first, and why?"),
    for_parents=phrase("add three or more numbers"),
)
CROSSING_TEN = Skill(
    key="crossing_ten",
    title=phrase("Crossing ten"),
    meaning=phrase("Adding a one-digit number that takes the total from under 10 to over 10."),
    family="sums",
    preset="short",
    question=phrase("For 8 + 5, how many does 8 need to make 10? What is left of the 5?"),
    for_parents=phrase("add past ten, as in 8 + 5"),
)
SUBTRACTION = Skill(
    key="subtraction",
    title=phrase("Subtraction"),
    meaning=phrase("Taking a number away, with no negative number."),
    family="sums",
    preset="short",
    question=phrase("What is 12 − 5? Which addition would check it?"),
    for_parents=phrase("subtract"),
)
REGROUPING = Skill(
    key="regrouping",
    title=phrase("Two-digit regrouping"),
    meaning=phrase("Sums with a two-digit number in which the ones carry or borrow."),
    family="sums",
    preset="hundred",
    question=phrase("For 47 + 38, the ones make 15. Where does the ten in that 15 go?"),
    for_parents=phrase("solve two-digit problems that need regrouping"),
)
NEGATIVES = Skill(
    key="negatives",
    title=phrase("Negative numbers"),
    meaning=phrase("Sums with a negative card or a negative target."),
    family="sums",
    preset="integers",
    question=phrase("Start at 5 on a number line. Where does adding −8 take you?"),
    for_parents=phrase("work with negative numbers"),
)
MINUS_NEGATIVE = Skill(
    key="minus_negative",
    title=phrase("Subtracting a negative"),
    meaning=phrase("Taking away a negative card."),
    family="sums",
    preset="integers",
    question=phrase("Continue the list: 5 − 2, 5 − 1, 5 − 0, 5 − (−1). What happens each time?"),
    for_parents=phrase("subtract a negative number"),
)
NOTICING = Skill(
    key="noticing",
    title=phrase("Noticing a short match"),
    meaning=phrase(
        "Turns with no card equal to the target, but a match of two or three cards. Passing "
        "one up is no error, and a turn with a wrong sum is not counted."
    ),
    outcomes=CHOICE,
    preset="starter",
    question=phrase(
        "The target is 9. Take your lowest card: what would it need? Do you hold that?"
    ),
    for_parents=phrase("spot which numbers make a given total"),
    at_home=phrase(
        "Lay out eight playing cards, name a total, and look for cards that add up to it."
    ),
    is_math=False,
)
# To pass up a sum is a choice. To pass up this many, and try none, is to avoid the math.
SUMS_PASSED_UP = 4
NO_SUMS = replace(
    NOTICING,
    title=phrase("Trying no sums"),
    meaning=phrase("Plays a card turn after turn, though the hand could make the target."),
    is_math=True,
)
CODES = Skill(
    key="codes",
    title=phrase("Fitting a code to the answers"),
    meaning=phrase(
        "Code guesses after the first. One that cannot be the code, but is as good a question "
        "as any that can, is not counted."
    ),
    preset="short",
    question=phrase("If your guess were the code, what answer would the last guess have got?"),
    for_parents=phrase("check a guess against earlier clues"),
    at_home=phrase(
        "Play “twenty questions”. Before each guess, check it against every answer so far."
    ),
    is_math=False,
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
    title=phrase("Ignoring a minus sign"),
    meaning=phrase("Takes 8 + (−3) to be 11."),
    for_parents=phrase("overlooking a minus sign, so that 8 + (−3) comes out as 11"),
    skill=NEGATIVES,
    question=phrase("Are 8 + 3 and 8 + (−3) the same? Show both on a number line."),
    teaching=phrase(
        "Stand at 8 on a floor number line. Adding 3 is three steps up, and adding −3 is three "
        "steps down. Have the child read each card aloud, sign and all, before moving."
    ),
)
REVERSED = Pattern(
    key="reversed",
    title=phrase("Reversed subtraction"),
    meaning=phrase("Takes 3 − 8 to be 5."),
    for_parents=phrase("subtracting the wrong way round, so that 3 − 8 comes out as 5"),
    skill=SUBTRACTION,
    question=phrase("Are 8 − 3 and 3 − 8 the same? Tell a story for each."),
    teaching=phrase(
        "Put out 3 counters, and ask the child to take away 8. The first number is what you start "
        "with. On a number line, start at 3 and go 8 steps down."
    ),
)
DROPPED_CARRY = Pattern(
    key="dropped_carry",
    title=phrase("A dropped carry"),
    meaning=phrase("Takes 47 + 38 to be 75."),
    for_parents=phrase("forgetting to carry, so that 47 + 38 comes out as 75"),
    skill=REGROUPING,
    question=phrase("Estimate 47 + 38 first. Can it be less than 80?"),
    teaching=phrase(
        "Build 47 and 38 from tens and ones. Put the ones together, trade ten of them for a ten, "
        "and write that ten above the tens at once."
    ),
)
SMALLER_FROM_LARGER = Pattern(
    key="smaller_from_larger",
    title=phrase("Smaller digit from larger"),
    meaning=phrase("Takes 52 − 17 to be 45."),
    for_parents=phrase("forgetting to borrow, so that 52 − 17 comes out as 45"),
    skill=REGROUPING,
    question=phrase(
        "For 52 − 17, can you take 7 ones from 2 ones? Check your answer by adding 17 back."
    ),
    teaching=phrase(
        "Build only 52 from tens and ones, and ask for 7 ones. When there are too few, trade a "
        "ten for ten ones. Write each step as it is done."
    ),
)
DOUBLE_NEGATIVE = Pattern(
    key="double_negative",
    title=phrase("The double negative"),
    meaning=phrase("Takes 5 − (−3) to be 2."),
    for_parents=phrase("treating 5 − (−3) as if it were 5 − 3"),
    skill=MINUS_NEGATIVE,
    question=phrase("5 − 3 is 2. Can 5 − (−3) be 2 as well? How far is it from −3 to 5?"),
    teaching=phrase(
        "Lay out 8 plus counters and 3 minus counters, which are worth 5. Take the 3 minus "
        "counters away, and count what is left."
    ),
)
OFF_BY_ONE = Pattern(
    key="off_by_one",
    title=phrase("Off by one"),
    meaning=phrase("Takes 6 + 3 to be 8 or 10."),
    for_parents=phrase("miscounting by one, so that 6 + 3 comes out as 8 or 10"),
    skill=TWO_ADDENDS,
    question=phrase("Count on 3 from 6, aloud. Which number do you say first?"),
    teaching=phrase(
        "Put a counter on 6 of a number track, and move it 3 spaces. Count the hops, and not the "
        "space where it starts."
    ),
)
PATTERNS = (
    IGNORED_MINUS,
    REVERSED,
    DROPPED_CARRY,
    SMALLER_FROM_LARGER,
    DOUBLE_NEGATIVE,
    OFF_BY_ONE,
)

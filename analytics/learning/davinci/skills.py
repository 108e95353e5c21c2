"""The skills and the error patterns that Da Vinci Code can show."""

from analytics.learning.evidence import Outcome
from analytics.learning.patterns import Pattern
from analytics.learning.skills import CHOICE, Skill
from games.engine.phrases import phrase

_GUESS_MY_NUMBER = phrase(
    "Play “guess my number” from 1 to 20. Before each guess, ask which numbers are still possible."
)
_WEIGHING = phrase(
    "Play a card game. Before a choice, ask what is certain and what is just likely."
)

DEDUCTION = Skill(
    key="deduction",
    title=phrase("Deduction overall"),
    meaning=phrase(
        "Calling a value that the tile could have. Whether it hit is luck, and is not counted."
    ),
    preset="small",
    question=phrase("Before you call: which numbers can this tile not be, and why?"),
    for_parents=phrase("rule out what cannot be true before guessing"),
    at_home=_GUESS_MY_NUMBER,
    is_math=False,
)
SEEN_TILES = Skill(
    key="seen_tiles",
    title=phrase("Face-up and own tiles"),
    meaning=phrase("Not calling a tile that is in plain sight. A possible bluff is not counted."),
    family="ruling_out",
    preset="small",
    question=phrase("Which black tiles can you see, in your row and on the table? Which are left?"),
    for_parents=phrase("use the facts that are in plain sight"),
    at_home=_GUESS_MY_NUMBER,
    is_math=False,
)
MISSES = Skill(
    key="misses",
    title=phrase("Using misses"),
    meaning=phrase("Not calling a value that has already missed on that tile."),
    family="ruling_out",
    preset="small",
    question=phrase("Somebody called 6 here and missed. What did that tell everyone?"),
    for_parents=phrase("learn from guesses that missed"),
    at_home=_GUESS_MY_NUMBER,
    is_math=False,
)
ORDER = Skill(
    key="order",
    title=phrase("Using order"),
    meaning=phrase("Not calling a value on the wrong side of a face-up tile in the row."),
    family="ruling_out",
    preset="small",
    question=phrase("This tile is between a 3 and a 7. How low can it be, and how high?"),
    for_parents=phrase("use the order of numbers to narrow down an answer"),
    at_home=_GUESS_MY_NUMBER,
    is_math=False,
)
COUNTING = Skill(
    key="counting",
    title=phrase("Counting what is left"),
    meaning=phrase("Not calling a value that leaves no way to fill the other hidden tiles."),
    family="ruling_out",
    preset="printed",
    question=phrase("If this tile were 10, what could the three to its right be?"),
    for_parents=phrase("think through what would follow from a guess"),
    at_home=_GUESS_MY_NUMBER,
    is_math=False,
)
SURE_CALLS = Skill(
    key="sure_calls",
    title=phrase("Taking a sure call"),
    meaning=phrase("Making a call that had to be right, when there was one."),
    outcomes=CHOICE,
    family="choosing",
    preset="small",
    question=phrase("Which hidden tile has the fewest numbers left? Is there one with just one?"),
    for_parents=phrase("notice when an answer is certain"),
    at_home=_WEIGHING,
    is_math=False,
)
LIKELIEST = Skill(
    key="likeliest",
    title=phrase("Choosing the likeliest call"),
    meaning=phrase(
        "With nothing sure, making a possible call with at least four fifths of the best odds."
    ),
    outcomes=CHOICE,
    family="choosing",
    preset="printed",
    question=phrase(
        "One tile could be any of two numbers, another any of six. Which would you call?"
    ),
    for_parents=phrase("pick the likeliest of several answers"),
    at_home=_WEIGHING,
    is_math=False,
)
STOPPING = Skill(
    key="stopping",
    title=phrase("Deciding when to stop"),
    meaning=phrase(
        "Going on when the best call has odds of 70% or more, and stopping at 40% or less. "
        "Sure calls are counted apart."
    ),
    outcomes=(
        Outcome("with", phrase("with the odds"), "good"),
        Outcome("against", phrase("against the odds"), "neutral"),
    ),
    family="choosing",
    preset="printed",
    question=phrase("What do you lose if this call misses? How likely is that?"),
    for_parents=phrase("weigh a risk before taking it"),
    at_home=_WEIGHING,
    is_math=False,
)
SKILLS = (DEDUCTION, SEEN_TILES, MISSES, ORDER, COUNTING, SURE_CALLS, LIKELIEST, STOPPING)

IGNORED_ORDER = Pattern(
    key="ignored_order",
    title=phrase("Ignoring order"),
    meaning=phrase("Calls 3 on a tile to the right of a 5, while keeping track of other clues."),
    for_parents=phrase("guessing a number that would put a row out of order"),
    skill=ORDER,
    question=phrase("Read this row aloud, with your number in it. Does it go up all the way?"),
    teaching=phrase(
        "Lay five number cards in a rising row, and turn the middle one over. Have the child "
        "point to its two neighbors, and list the numbers that fit between them."
    ),
)
PATTERNS = (IGNORED_ORDER,)

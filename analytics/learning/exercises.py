"""What side guesses, practice and hints show. They have counts of their own, apart from moves."""

from analytics.learning.evidence import RIGHT, RULED_OUT, WRONG, Measure, Outcome
from games.engine.phrases import phrase

FITS = Outcome("fits", phrase("fit the clues"), "good")
GAVE_UP = Outcome("gave_up", phrase("given up"), "neutral")

SIDE_GUESSES = Measure(
    key="side_guesses",
    title=phrase("Side guesses"),
    meaning=phrase(
        "Private guesses in another player’s turn, judged only on whether they fit what the "
        "student could see. A second at the same target, with nothing new known, counts for no "
        "skill."
    ),
    outcomes=(FITS, RULED_OUT),
)
PRACTICE = Measure(
    key="practice",
    title=phrase("Practice puzzles"),
    meaning=phrase(
        "Puzzles get harder or easier until a student solves about three in four, so this share "
        "says little of their level."
    ),
    outcomes=(RIGHT, WRONG, GAVE_UP),
)
HINTS = Measure(
    key="hints",
    title=phrase("Hints"),
    meaning=phrase(
        "Steps of hints that were asked for. The rest of that turn counts for no skill."
    ),
    outcomes=(
        Outcome("look", phrase("where to look"), "neutral"),
        Outcome("clue", phrase("which clue"), "neutral"),
        Outcome("answer", phrase("the answer"), "neutral"),
    ),
)
MEASURES = (SIDE_GUESSES, PRACTICE, HINTS)

"""What side guesses, practice, hints, votes and assignments show. They count apart from moves."""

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
RIGHT_AND_SURE = Outcome("right_and_sure", phrase("right and sure"), "good")
RIGHT_BUT_UNSURE = Outcome("right_but_unsure", phrase("right but unsure"), "good")
WRONG_AND_UNSURE = Outcome("wrong_and_unsure", phrase("wrong and unsure"), "bad")
WRONG_BUT_SURE = Outcome("wrong_but_sure", phrase("wrong but sure"), "bad")
PASSED = Outcome("passed", phrase("passed"), "neutral")
VOTES = Measure(
    key="votes",
    title=phrase("Answers in a class game"),
    meaning=phrase(
        "Private answers while the whole class played the computer. A guess is right if it fit "
        "the clues. A student who is wrong but sure may have a misconception."
    ),
    outcomes=(RIGHT_AND_SURE, RIGHT_BUT_UNSURE, WRONG_AND_UNSURE, WRONG_BUT_SURE, PASSED),
)
ASSIGNED = Measure(
    key="assigned",
    title=phrase("Assigned problems"),
    meaning=phrase(
        "The problems of assignments, at each student’s own level. "
        "One that is given up counts as wrong for its skill."
    ),
    outcomes=(RIGHT, WRONG, GAVE_UP),
)
CHECKED = Measure(
    key="checked",
    title=phrase("Problems in a check"),
    meaning=phrase("The fixed problems of checks that were taken on a screen."),
    outcomes=(RIGHT, WRONG, GAVE_UP),
)
MEASURES = (SIDE_GUESSES, PRACTICE, HINTS, VOTES, ASSIGNED, CHECKED)


def vote_outcome(*, is_right: bool, is_sure: bool) -> Outcome:
    if is_right:
        return RIGHT_AND_SURE if is_sure else RIGHT_BUT_UNSURE
    return WRONG_BUT_SURE if is_sure else WRONG_AND_UNSURE

"""Each skill in a child's words."""

from typing import NamedTuple

from games.engine.phrases import Words, phrase


class SkillWords(NamedTuple):
    title: Words
    tip: Words


SKILL_WORDS = {
    "arithmetic": SkillWords(
        phrase("Working out answers"),
        phrase("Add one card at a time, and say the total in your head."),
    ),
    "two_addends": SkillWords(
        phrase("Adding two cards"),
        phrase("Start with the bigger card, and count on from there."),
    ),
    "more_addends": SkillWords(
        phrase("Adding three or more cards"),
        phrase("Look for two cards that make 10, and add those first."),
    ),
    "crossing_ten": SkillWords(
        phrase("Adding past 10"),
        phrase("Make 10 first. For 8 + 5, think 8 + 2, and then 3 more."),
    ),
    "subtraction": SkillWords(
        phrase("Taking away"),
        phrase("Check by adding back. 12 − 5 is 7, because 7 + 5 is 12."),
    ),
    "regrouping": SkillWords(
        phrase("Working with big numbers"),
        phrase("Do the tens, then the ones. For 47 + 38, think 47 + 30, and then 8 more."),
    ),
    "negatives": SkillWords(
        phrase("Using negative cards"),
        phrase("Adding a negative card takes you down the number line. 8 + (−3) is 5."),
    ),
    "minus_negative": SkillWords(
        phrase("Taking away a negative card"),
        phrase("Taking away a negative card takes you up. 5 − (−3) is 8."),
    ),
    "times_facts": SkillWords(
        phrase("Times tables"),
        phrase("Start from a fact that you know. 7 × 6 is 7 × 5, and one more 7."),
    ),
    "division_facts": SkillWords(
        phrase("Dividing"),
        phrase("Think of the times table. 42 ÷ 6 is 7, because 6 × 7 is 42."),
    ),
    "equivalent_fractions": SkillWords(
        phrase("Finding equal fractions"),
        phrase("Multiply or divide the top and the bottom by the same number."),
    ),
    "like_denominators": SkillWords(
        phrase("Fractions of one kind"),
        phrase("The bottom names the pieces, so it stays. 3 fifths and 1 fifth are 4 fifths."),
    ),
    "mixed_numbers": SkillWords(
        phrase("Working with mixed numbers"),
        phrase("Do the wholes, and then the parts. You can trade a whole for its parts."),
    ),
    "adding_decimals": SkillWords(
        phrase("Lining up decimals"),
        phrase("Line up the points, so that tenths go with tenths."),
    ),
    "unlike_denominators": SkillWords(
        phrase("Fractions of different kinds"),
        phrase(
            "First cut both into pieces of one size. Change the top when you change the bottom."
        ),
    ),
    "multiplying_fractions": SkillWords(
        phrase("Multiplying fractions"),
        phrase("Multiply the tops, and multiply the bottoms too."),
    ),
    "dividing_fractions": SkillWords(
        phrase("Dividing fractions"),
        phrase("Ask how many times the second number fits into the first."),
    ),
    "multiplying_decimals": SkillWords(
        phrase("Multiplying decimals"),
        phrase("Guess the size first. Tenths times tenths are hundredths."),
    ),
    "dividing_decimals": SkillWords(
        phrase("Dividing decimals"),
        phrase("Make both numbers ten times as large, and the answer stays the same."),
    ),
    "order_of_operations": SkillWords(
        phrase("Knowing what comes first"),
        phrase("Work out × and ÷ before + and −."),
    ),
    "converting": SkillWords(
        phrase("Writing a number another way"),
        phrase("Ask how many hundredths it is. 1/4 is 25 hundredths, which is 25%."),
    ),
    "percent_of": SkillWords(
        phrase("Finding a percent"),
        phrase("Find 10% first, by dividing by 10."),
    ),
    "signed_products": SkillWords(
        phrase("Times tables with negative cards"),
        phrase("One negative card makes it negative. Two make it positive."),
    ),
    "signed_fractions": SkillWords(
        phrase("Negatives and parts of a whole"),
        phrase("Decide on the sign first, and then work out the size."),
    ),
    "noticing": SkillWords(
        phrase("Spotting a match"),
        phrase("Pick a card, and ask what it needs to reach the target. Do you have that?"),
    ),
    "codes": SkillWords(
        phrase("Breaking codes with clues"),
        phrase("Before you guess, check that your code fits every answer so far."),
    ),
    "deduction": SkillWords(
        phrase("Working out hidden tiles"),
        phrase("Before you call, cross out the numbers that the tile can’t be."),
    ),
    "seen_tiles": SkillWords(
        phrase("Using the tiles that you can see"),
        phrase("There is only one of each tile. If you can see it, it isn’t hiding."),
    ),
    "misses": SkillWords(
        phrase("Learning from misses"),
        phrase("A miss is a clue. That tile can’t be the number that was called."),
    ),
    "order": SkillWords(
        phrase("Using the order of a row"),
        phrase("Rows rise from low to high. Look at the face-up tiles on each side."),
    ),
    "counting": SkillWords(
        phrase("Leaving room for the other tiles"),
        phrase("If your call were right, would the other hidden tiles still have numbers?"),
    ),
    "sure_calls": SkillWords(
        phrase("Spotting a sure call"),
        phrase("Look for a tile that only one number can fit."),
    ),
    "likeliest": SkillWords(
        phrase("Picking the best chance"),
        phrase("Call the tile that has the fewest numbers left."),
    ),
    "stopping": SkillWords(
        phrase("Knowing when to stop"),
        phrase("Go on when you are nearly sure. Stop when you would just be guessing."),
    ),
}

"""The error patterns of the topics beyond whole sums. The engine knows what each one answers."""

from analytics.learning.mystic import topic_skills as skills
from analytics.learning.patterns import Pattern
from games.engine.phrases import phrase

PATTERNS = (
    Pattern(
        key="table_neighbor",
        title=phrase("A neighbor in the times table"),
        meaning=phrase("Takes 7 × 8 to be 48 or 63."),
        for_parents=phrase("recalling the fact next door, so that 7 × 8 comes out as 48"),
        skill=skills.TIMES_FACTS,
        question=phrase("You said that 7 × 8 is 48. What is 6 × 8? Can both be 48?"),
        teaching=phrase(
            "Draw 7 rows of 8 dots. Cover all but 5 rows, which make 40. Uncover the other two "
            "rows one at a time, and count on: 48, 56."
        ),
    ),
    Pattern(
        key="added_for_times",
        title=phrase("Adding in place of multiplying"),
        meaning=phrase("Takes 4 × 6 to be 10."),
        for_parents=phrase("adding where it says times, so that 4 × 6 comes out as 10"),
        skill=skills.TIMES_FACTS,
        question=phrase("Can you draw 4 + 6, and then 4 × 6? What is different?"),
        teaching=phrase(
            "Put 6 counters on each of 4 plates, and say “4 groups of 6”. Beside them lay 4 "
            "counters and 6 counters. Have the child count both, and write the sign for each."
        ),
    ),
    Pattern(
        key="times_zero_or_one",
        title=phrase("Times zero and times one"),
        meaning=phrase("Takes 7 × 0 to be 7, or 7 × 1 to be 1 or 8."),
        for_parents=phrase("mixing up times zero and times one, so that 7 × 0 comes out as 7"),
        skill=skills.TIMES_FACTS,
        question=phrase("There are 7 plates with no cookies on any. How many cookies is that?"),
        teaching=phrase(
            "Lay out 7 plates with 2 counters each, and write 7 × 2. Take one counter off each "
            "plate, twice, and write the new fact each time."
        ),
    ),
    Pattern(
        key="reversed_division",
        title=phrase("Dividing the wrong way round"),
        meaning=phrase("Takes 4 ÷ 12 to be 3."),
        for_parents=phrase("dividing the wrong way round, so that 4 ÷ 12 comes out as 3"),
        skill=skills.DIVISION_FACTS,
        question=phrase(
            "Do you get the same when 12 children share 4 pizzas as when 4 children share 12?"
        ),
        teaching=phrase(
            "Share 12 counters among 4 people, and write 12 ÷ 4. Then try to share 4 among 12. The "
            "first number is always the thing that is shared."
        ),
    ),
    Pattern(
        key="same_added",
        title=phrase("Adding the same to top and bottom"),
        meaning=phrase("Takes 2/3 and 3/4 to be equal."),
        for_parents=phrase("taking 2/3 and 3/4 to be equal, since both numbers went up by one"),
        skill=skills.EQUIVALENT_FRACTIONS,
        question=phrase(
            "Start at 1/2, and add 1 to the top and the bottom a few times. Is it still a half?"
        ),
        teaching=phrase(
            "Shade 2/3 of one paper strip and 3/4 of another, and compare them. Then fold the "
            "first strip in half to show 4/6: both numbers were doubled."
        ),
    ),
    Pattern(
        key="across",
        title=phrase("Adding tops and bottoms"),
        meaning=phrase("Takes 3/5 + 1/4 to be 4/9, and does the same when subtracting."),
        for_parents=phrase(
            "adding the tops and then the bottoms, so that 1/2 + 1/2 comes out as 2/4"
        ),
        skill=skills.UNLIKE_DENOMINATORS,
        question=phrase("By your method, what is 1/2 + 1/2? Is that what two half pizzas make?"),
        teaching=phrase(
            "Lay two half strips end to end: they make a whole, and not 2/4. Say that the bottom "
            "names the size of the pieces, so only pieces of one size can be counted together. "
            "Then cut 1/2 and 1/4 into quarters, and count."
        ),
    ),
    Pattern(
        key="unconverted_tops",
        title=phrase("Changing only the denominators"),
        meaning=phrase("Takes 3/5 + 1/4 to be 4/20."),
        for_parents=phrase(
            "finding a common denominator but keeping the old tops, so that 3/5 + 1/4 comes out as "
            "4/20"
        ),
        skill=skills.UNLIKE_DENOMINATORS,
        question=phrase("You changed 3/5 into twentieths. Is 3/20 as much as 3/5?"),
        teaching=phrase(
            "Shade 3/5 of a bar, and cut each fifth into 4. Have the child count the shaded "
            "pieces: 12, and not 3. Write both new fractions in full before adding."
        ),
    ),
    Pattern(
        key="kept_denominator",
        title=phrase("Keeping the denominator in a product"),
        meaning=phrase("Takes 3/5 × 1/5 to be 3/5."),
        for_parents=phrase(
            "keeping the denominator when multiplying, so that 3/5 × 1/5 comes out as 3/5"
        ),
        skill=skills.MULTIPLYING_FRACTIONS,
        question=phrase("Can a fifth of 3/5 be as much as 3/5?"),
        teaching=phrase(
            "Cut a square into 5 columns, and shade 3. Cut it into 5 rows, and mark 1. Count the "
            "pieces that are in both, and the pieces in all: 3 of 25."
        ),
    ),
    Pattern(
        key="wrong_inverted",
        title=phrase("Inverting the wrong fraction"),
        meaning=phrase("Takes 3 ÷ 1/2 to be 1/6."),
        for_parents=phrase(
            "turning over the wrong fraction when dividing, so that 3 ÷ 1/2 comes out as 1/6"
        ),
        skill=skills.DIVIDING_FRACTIONS,
        question=phrase("How many halves fit into 3? Should the answer be more than 1, or less?"),
        teaching=phrase(
            "Cut 3 strips into halves, and count 6. Dividing by 1/2 doubled the 3, so it is the "
            "second number that turns over. Have the child say “more than 1” or “less than 1” "
            "before each division."
        ),
    ),
    Pattern(
        key="misaligned",
        title=phrase("Lining up the last digits"),
        meaning=phrase("Takes 0.415 + 52 to be 0.467."),
        for_parents=phrase(
            "lining up the last digits in place of the points, so that 2.5 + 3 comes out as 2.8"
        ),
        skill=skills.ADDING_DECIMALS,
        question=phrase("You have $2.50, and get $3 more. Can that be $2.53?"),
        teaching=phrase(
            "Write 2.5 and 3 in a place-value grid, with ones under ones. Fill each empty place "
            "with a zero, and add. Have the child estimate with whole numbers first."
        ),
    ),
    Pattern(
        key="no_carry_past_point",
        title=phrase("Not carrying past the point"),
        meaning=phrase("Takes 0.7 + 0.5 to be 0.12."),
        for_parents=phrase(
            "treating the digits after the point as a number of their own, so that 0.7 + 0.5 comes "
            "out as 0.12"
        ),
        skill=skills.ADDING_DECIMALS,
        question=phrase("Which is more, 0.7 or 0.12? Can adding make it smaller?"),
        teaching=phrase(
            "Count in tenths along a number line from 0.7, and stop at ten tenths to name it 1. "
            "Then show it with coins: 7 dimes and 5 dimes make $1.20."
        ),
    ),
    Pattern(
        key="point_as_in_sum",
        title=phrase("Placing a product’s point as in a sum"),
        meaning=phrase("Takes 0.4 × 0.3 to be 1.2."),
        for_parents=phrase(
            "bringing the point straight down when multiplying, so that 0.4 × 0.3 comes out as 1.2"
        ),
        skill=skills.MULTIPLYING_DECIMALS,
        question=phrase("0.4 is less than a half. Can less than half of 0.3 be 1.2?"),
        teaching=phrase(
            "On a grid of 100 squares, shade 4 columns and 3 rows. They share 12 squares, so "
            "tenths times tenths are hundredths. Have the child estimate each product before "
            "placing its point."
        ),
    ),
    Pattern(
        key="left_to_right",
        title=phrase("Working from left to right"),
        meaning=phrase("Takes 2 + 3 × 4 to be 20."),
        for_parents=phrase("working from left to right, so that 2 + 3 × 4 comes out as 20"),
        skill=skills.ORDER_OF_OPERATIONS,
        question=phrase(
            "You have 2 loose pencils and 3 packs of 4. How many is that, and how would you write "
            "it?"
        ),
        teaching=phrase(
            "Build 2 + 3 × 4 from 2 counters and 3 groups of 4, and count 14. In the next three "
            "problems, have the child circle each × or ÷ part and write its value above it first."
        ),
    ),
    Pattern(
        key="bar_as_point",
        title=phrase("Reading the fraction bar as a point"),
        meaning=phrase("Takes 1/4 to be 0.4 or 1.4."),
        for_parents=phrase(
            "copying a fraction’s digits into a decimal, so that 1/4 comes out as 0.4"
        ),
        skill=skills.CONVERTING,
        question=phrase("If 1/4 is 0.4, what is 1/2? Which of them is more?"),
        teaching=phrase(
            "Shade 1/4 of one grid of 100 squares, and 0.4 of another. Count 25 squares and 40. To "
            "change a fraction, ask how many hundredths it is."
        ),
    ),
    Pattern(
        key="percent_as_digits",
        title=phrase("Putting a percent’s digits after the point"),
        meaning=phrase("Takes 5% to be 0.5."),
        for_parents=phrase("mixing up tenths and hundredths, so that 5% comes out as 0.5"),
        skill=skills.CONVERTING,
        question=phrase("If 5% is 0.5, what is 50%?"),
        teaching=phrase(
            "Percent means hundredths. Shade 5 squares of 100, and then 50, and write each in a "
            "place-value grid: 0.05 and 0.50."
        ),
    ),
    Pattern(
        key="product_sign",
        title=phrase("The sign of a product"),
        meaning=phrase("Takes −3 × (−4) to be −12, or −3 × 4 to be 12."),
        for_parents=phrase("giving a product the wrong sign, so that −3 × (−4) comes out as −12"),
        skill=skills.SIGNED_PRODUCTS,
        question=phrase("−3 × 4 is −12. Can −3 × (−4) be −12 as well?"),
        teaching=phrase(
            "Write −3 × 2, −3 × 1 and −3 × 0 under one another, with their answers. Each answer is "
            "3 more than the last, so have the child continue with −3 × (−1) and −3 × (−2)."
        ),
    ),
)

"""The skills of the topics beyond whole sums."""

from analytics.learning.skills import Skill
from games.engine.phrases import phrase

TIMES_FACTS = Skill(
    key="times_facts",
    title=phrase("Times tables"),
    meaning=phrase("Multiplying whole numbers."),
    family="tables",
    preset="times_tables",
    question=phrase("You know 7 × 5. How can that help you with 7 × 6?"),
    for_parents=phrase("answer the times-table questions met so far"),
)
DIVISION_FACTS = Skill(
    key="division_facts",
    title=phrase("Division facts"),
    meaning=phrase("Dividing one whole number by another."),
    family="tables",
    preset="division_facts",
    question=phrase("For 42 ÷ 6, which times-table fact tells you the answer?"),
    for_parents=phrase("divide by using the times tables"),
)
EQUIVALENT_FRACTIONS = Skill(
    key="equivalent_fractions",
    title=phrase("Equivalent fractions"),
    meaning=phrase("Seeing that two different fractions have one value."),
    family="fractions",
    preset="equivalent_fractions",
    question=phrase("Draw 2/3 of a bar, and cut every part in two. What is shaded now?"),
    for_parents=phrase("see that fractions such as 2/3 and 4/6 are equal"),
)
LIKE_DENOMINATORS = Skill(
    key="like_denominators",
    title=phrase("Like denominators"),
    meaning=phrase("Adding and subtracting fractions with one denominator."),
    family="fractions",
    preset="like_denominators",
    question=phrase("You have 3 fifths, and get 1 more fifth. How many have you, and of what?"),
    for_parents=phrase("calculate with fractions such as 3/5 and 1/5"),
)
MIXED_NUMBERS = Skill(
    key="mixed_numbers",
    title=phrase("Mixed numbers"),
    meaning=phrase("Adding and subtracting mixed numbers with one denominator."),
    family="fractions",
    preset="like_denominators",
    question=phrase("How many quarters are in 2 1/4? What is left if you take 3 of them away?"),
    for_parents=phrase("calculate with mixed numbers"),
)
UNLIKE_DENOMINATORS = Skill(
    key="unlike_denominators",
    title=phrase("Unlike denominators"),
    meaning=phrase("Adding and subtracting fractions with different denominators."),
    family="fractions",
    preset="unlike_denominators",
    question=phrase("For 1/2 + 1/3, into how many equal parts could you cut both?"),
    for_parents=phrase("calculate with fractions such as 1/2 and 1/3"),
)
MULTIPLYING_FRACTIONS = Skill(
    key="multiplying_fractions",
    title=phrase("Multiplying fractions"),
    meaning=phrase("Products with a fraction or a mixed number."),
    family="fractions",
    preset="fraction_products",
    question=phrase("Draw half of 3/4 of a square. How much of the whole square is that?"),
    for_parents=phrase("multiply fractions"),
)
DIVIDING_FRACTIONS = Skill(
    key="dividing_fractions",
    title=phrase("Dividing fractions"),
    meaning=phrase("Divisions with a fraction or a mixed number."),
    family="fractions",
    preset="fraction_products",
    question=phrase("How many quarters fit into 3? Which division says so?"),
    for_parents=phrase("divide with fractions"),
)
ADDING_DECIMALS = Skill(
    key="adding_decimals",
    title=phrase("Adding and subtracting decimals"),
    meaning=phrase("Sums and differences with a decimal."),
    family="decimals",
    preset="adding_decimals",
    question=phrase("In 2.4 + 0.35, what is each digit worth? Which ones go together?"),
    for_parents=phrase("line up place values when calculating with decimals"),
)
MULTIPLYING_DECIMALS = Skill(
    key="multiplying_decimals",
    title=phrase("Multiplying decimals"),
    meaning=phrase("Products with a decimal."),
    family="decimals",
    preset="decimal_products",
    question=phrase("Is 0.4 × 0.3 more or less than 0.3? How do you know?"),
    for_parents=phrase("multiply decimals"),
)
DIVIDING_DECIMALS = Skill(
    key="dividing_decimals",
    title=phrase("Dividing decimals"),
    meaning=phrase("Divisions with a decimal."),
    family="decimals",
    preset="decimal_products",
    question=phrase("For 2.4 ÷ 0.6, how many tenths is each number? Does that help?"),
    for_parents=phrase("divide with decimals"),
)
ORDER_OF_OPERATIONS = Skill(
    key="order_of_operations",
    title=phrase("Order of operations"),
    meaning=phrase("Three numbers with two different signs, of which one is × or ÷."),
    family="tables",
    preset="order_of_operations",
    question=phrase("In 2 + 3 × 4, which part do you work out first, and why?"),
    for_parents=phrase("do the steps of a calculation in the right order"),
)
CONVERTING = Skill(
    key="converting",
    title=phrase("Changing form"),
    meaning=phrase("Seeing fractions, decimals and percents as one another."),
    family="decimals",
    preset="percents",
    question=phrase("Shade 1/4 of a grid of 100 squares. How many hundredths is that?"),
    for_parents=phrase("write a number in another form"),
)
PERCENT_OF = Skill(
    key="percent_of",
    title=phrase("A percent of a number"),
    meaning=phrase("Products with a percent."),
    family="decimals",
    preset="percents",
    question=phrase("What is 10% of 60? How does that give you 5%, and 30%?"),
    for_parents=phrase("find a percent of a number"),
)
SIGNED_PRODUCTS = Skill(
    key="signed_products",
    title=phrase("Multiplying with negatives"),
    meaning=phrase("Multiplying and dividing whole numbers, with a negative card."),
    family="tables",
    preset="signed_numbers",
    question=phrase(
        "Continue the list: −3 × 2, −3 × 1, −3 × 0, −3 × (−1). What happens each time?"
    ),
    for_parents=phrase("use the times tables with negative numbers"),
)
SIGNED_FRACTIONS = Skill(
    key="signed_fractions",
    title=phrase("Negative fractions and decimals"),
    meaning=phrase("Any sign, with a negative card and a card that is not whole."),
    family="fractions",
    preset="signed_numbers",
    question=phrase("Before you work it out, will the answer be above or below zero? Why?"),
    for_parents=phrase("mix negative numbers with numbers that are not whole"),
)
SKILLS = (
    TIMES_FACTS,
    DIVISION_FACTS,
    EQUIVALENT_FRACTIONS,
    LIKE_DENOMINATORS,
    MIXED_NUMBERS,
    ADDING_DECIMALS,
    UNLIKE_DENOMINATORS,
    MULTIPLYING_FRACTIONS,
    DIVIDING_FRACTIONS,
    MULTIPLYING_DECIMALS,
    DIVIDING_DECIMALS,
    ORDER_OF_OPERATIONS,
    CONVERTING,
    PERCENT_OF,
    SIGNED_PRODUCTS,
    SIGNED_FRACTIONS,
)

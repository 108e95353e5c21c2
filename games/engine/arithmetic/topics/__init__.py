"""Every topic, in the order in which they are taught."""

from games.engine.arithmetic.topics import decimals, fractions, whole_numbers

TOPICS = {
    topic.key: topic
    for topic in (
        whole_numbers.SUMS,
        whole_numbers.TIMES_TABLES,
        whole_numbers.DIVISION_FACTS,
        fractions.EQUIVALENT,
        fractions.LIKE_DENOMINATORS,
        decimals.ADDING_DECIMALS,
        fractions.UNLIKE_DENOMINATORS,
        fractions.FRACTION_PRODUCTS,
        decimals.DECIMAL_PRODUCTS,
        whole_numbers.ORDER_OF_OPERATIONS,
        decimals.PERCENTS,
        decimals.SIGNED_NUMBERS,
    )
}

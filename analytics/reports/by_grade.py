"""What a math coach sees: the classes of one grade, as counts that point to no child."""

from collections import Counter
from collections.abc import Sequence

from analytics.learning.mystic.problems import skills_at
from analytics.reports.comparisons import Row, Standing, comparison_of
from classroom.models import SchoolClass
from games.engine.arithmetic.topics.topic import Topic

# In a smaller group, a count would tell how one child is doing.
FEWEST_SHOWN = 5


def standings_of(classes: Sequence[SchoolClass], topic: Topic | None) -> list[Row]:
    """A row of several classes begins with them all. Without a topic, it has every math skill."""
    in_topic = {skill for level in topic.levels for skill in skills_at(level)} if topic else None
    rows = []
    for skill, standings in comparison_of(classes):
        shown = [
            Standing(each.students if each.judged >= FEWEST_SHOWN else Counter(), url="")
            for each in standings
        ]
        # Of the shown ones only, or a hidden one could be found by subtracting.
        together = Standing(sum((each.students for each in shown), Counter()), url="")
        if together.tested and skill.is_math and (in_topic is None or skill in in_topic):
            rows.append(Row(skill, [together, *shown] if len(shown) > 1 else shown))
    return rows

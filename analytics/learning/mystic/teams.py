"""From a decision in Teams to evidence, on the skills and patterns of Mystic Codes."""

from analytics.learning.evidence import RIGHT, WRONG, Assessment, Decision, Finding
from analytics.learning.mystic import assessing, measures, problems, skills, topic_skills
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.topics import TOPICS
from games.engine.teams.review import alone
from games.engine.teams.view import View

# Levels follow the child, so nearly all get four in five right. What tells them apart is the
# level, each of which is assumed to be this many steps harder than the last.
STEPS_A_LEVEL = 2
_SKILLS = {each.key: each for each in (*skills.SKILLS, *topic_skills.SKILLS)}


def assess(decision: Decision[View]) -> Assessment:
    verdict, view = decision.verdict, decision.view
    facts = verdict.facts
    if verdict.kind == "guess":
        return assessing.assess(Decision(*alone(view, decision.move), verdict))
    if facts["try"] > 1:
        return Assessment()
    if verdict.kind == "shown":
        wanted = Problem.of(tuple(facts["cards"]))
        assessment = Assessment(
            assessing.arithmetic(wanted, facts["target"], passed=False, chance=0)
        )
    else:
        assessment = assessing.assess(Decision(*alone(view, decision.move), verdict))
    # There is always a match, and no choice to pass it up.
    of_choices = (skills.NOTICING.key, measures.SHORT_MATCHES.key, measures.SAME_CARD.key)
    assessment.evidence = {
        key: finding._replace(steps=finding.steps + _steps_for_level(key, view))
        for key, finding in assessment.evidence.items()
        if key not in of_choices
    }
    assessment.evidence[measures.SUMS.key] = Finding(RIGHT.key if facts["correct"] else WRONG.key)
    assessment.strand, assessment.is_slip = "sums", not facts["correct"]
    return assessment


def _steps_for_level(key: str, view: View) -> int:
    """From the topic's first level that tests this skill. None for any other indicator."""
    assert view.level is not None
    if key not in _SKILLS:
        return 0
    if key == skills.ARITHMETIC.key:
        return STEPS_A_LEVEL * (view.level - 1)
    levels = enumerate(TOPICS[view.topic].levels, start=1)
    testing = (number for number, level in levels if _SKILLS[key] in problems.skills_at(level))
    return STEPS_A_LEVEL * max(view.level - next(testing, view.level), 0)

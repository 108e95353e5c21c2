"""From a decision in Mystic Codes to evidence."""

from analytics.learning import standards
from analytics.learning.evidence import Assessment, Decision, Evidence
from analytics.learning.mystic import measures, mistakes, problems, skills, sums, topic_skills
from games.engine.arithmetic import Card, numbers_in, value_of
from games.engine.arithmetic.errors import worth
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.writing import write_like
from games.engine.mystic.codes import CODE_LENGTH, codes_left_after
from games.engine.mystic.view import View
from games.engine.phrases import phrase

GOOD_QUESTION = phrase(
    "Not marked down: it could not be the code, but no code that could was a better question."
)


def assess(decision: Decision[View]) -> Assessment:
    if decision.verdict.kind == "answer":
        facts = decision.verdict.facts
        return Assessment(typed_answer(Problem.of(tuple(facts["cards"])), facts["answer"]))
    assessment = _guess(decision) if decision.verdict.kind == "guess" else _turn(decision)
    assessment.evidence |= measures.counted(decision.verdict)
    return assessment


def typed_answer(problem: Problem, answer: Card) -> Evidence:
    """Nobody types a right answer by luck."""
    is_rewritten = not problem.signs and not str(answer).endswith("/0")
    # What a single card tests depends on the form in which it is written again.
    wanted = answer if is_rewritten else write_like(problem.total, problem.cards)
    evidence = arithmetic(problem, wanted, passed=worth(answer) == problem.total, chance=0)
    return evidence | mistakes.in_typed_answer(problem, answer)


def _turn(decision: Decision[View]) -> Assessment:
    facts = decision.verdict.facts
    assessment = Assessment(_noticing(decision))
    if decision.verdict.kind == "play":
        return assessment
    is_sum = measures.takes_arithmetic(facts)
    # Matching a card with its twin says nothing of whether the sums are going well.
    if is_sum or not facts["correct"]:
        assessment.strand, assessment.is_slip = "sums", not facts["correct"]
    if is_sum and facts["try"] == 1:
        made, target = Problem.of(tuple(facts["cards"])), facts["target"]
        hand = numbers_in(decision.view.hand)
        chance = _chance_of_hitting(made, target, hand)
        assessment.evidence |= arithmetic(made, target, passed=facts["correct"], chance=chance)
        assessment.evidence |= mistakes.in_match(made, target, hand)
        # Under 1, so that any real deduction comes first.
        merit = 1 - 1 / (1 + problems.difficulty(made, target))
        assessment.merit = merit if facts["correct"] else 0
    return assessment


def _noticing(decision: Decision[View]) -> Evidence:
    """A wrong sum says nothing of this: the student may have been looking at the right cards."""
    facts = decision.verdict.facts
    had_short_sum = 1 < facts["shortest"] <= measures.SHORT_MATCH_CARDS
    if not had_short_sum or decision.view.tries_used or facts.get("correct") is False:
        return {}
    return skills.NOTICING.test(passed=decision.verdict.kind == "match")


def arithmetic(made: Problem, wanted: Card, *, passed: bool, chance: float) -> Evidence:
    steps = problems.difficulty(made, wanted)
    evidence = skills.ARITHMETIC.test(passed=passed, chance=chance, steps=steps)
    for skill in problems.skills_tested(made, wanted):
        fewest_signs = 2 if skill in (skills.MORE_ADDENDS, topic_skills.ORDER_OF_OPERATIONS) else 1
        steps = max(len(made.signs) - fewest_signs, 0)
        evidence |= skill.test(passed=passed, chance=chance, steps=steps)
    exercised = problems.standards_exercised(made, wanted)
    return evidence | standards.exercised(*exercised, passed=passed)


def _chance_of_hitting(made: Problem, target: Card, hand: list[Card]) -> float:
    if not made.has_product:
        return sums.chance_of_hitting(made, value_of(target), [value_of(card) for card in hand])
    hits = [each.total == value_of(target) for each in mistakes.picks_like(made, hand)]
    return sum(hits) / len(hits) if hits else 0


def _guess(decision: Decision[View]) -> Assessment:
    fitting = decision.verdict.working
    passed = decision.verdict.facts["consistent"]
    if not passed and not decision.is_private:
        left = codes_left_after(tuple(decision.move["colors"]), fitting)
        if all(left <= codes_left_after(code, fitting) for code in fitting):
            return Assessment(note=GOOD_QUESTION)
    chance = len(fitting) / len(decision.view.palette) ** CODE_LENGTH
    evidence = skills.CODES.test(passed=passed, chance=chance)
    if evidence:
        evidence |= standards.exercised(standards.PERSEVERING, passed=passed)
    merit = 2 if passed and len(fitting) == 1 else 0
    return Assessment(evidence, "guesses", is_slip=not passed, merit=merit)

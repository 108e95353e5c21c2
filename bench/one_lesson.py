"""What one lesson of 30 minutes shows of simulated students, in Teams and in turns."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from heapq import heappop, heappush
from random import Random
from statistics import fmean, median
from typing import Any, NamedTuple

from analytics.learning.catalog import assess
from analytics.learning.evidence import Decision, Evidence
from analytics.learning.model import logistic
from analytics.learning.mystic import problems, skills
from analytics.learning.mystic.teams import STEPS_A_LEVEL
from analytics.learning.skills import Level
from analytics.learning.tracking import EASE_A_STEP, Tracker
from bench.school_years import PLANTED
from bench.scores import rank_correlation
from games.engine.api import AnyGame, JsonObject, Verdict
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.topics import TOPICS
from games.engine.catalog import GAMES
from games.engine.position import Position
from games.simulation import mystic, teams
from games.simulation.children import Child, Habit

LESSON_SECONDS = 30 * 60
COUNTED_SECONDS = 10 * 60
AN_ANSWER, AN_EXPLANATION, A_GUESS = 12, 8, 20
TABLE_SIZE = 3
TABLES_A_TOPIC = 14
TABLES_AN_ERROR = 14
USUAL_LEVEL = 2
# The log-odds with which an average student gets the simplest sum right.
AVERAGE = 2.0
DIFFICULTY_NOISE = 0.5


class Lesson(NamedTuple):
    """At one table."""

    game: str
    topic: str
    level: int
    # The key of the error that its students make at half of its chances, if they have one.
    error: str
    seed: str


@dataclass
class Student:
    ability: float
    child: Child
    evidence: list[Evidence] = field(default_factory=list)
    # In the first ten minutes, for each answer: whether it was a first try.
    answers: list[bool] = field(default_factory=list)


class Result(NamedTuple):
    ability: float
    figure: float
    patterns: list[str]
    answers: int
    first_tries: int


def run(seed: int) -> dict[str, Any]:
    return {"seed": seed, **figures("teams", seed), "turn_based": figures("mystic", seed)}


def figures(game: str, seed: int) -> dict[str, Any]:
    lessons = [
        Lesson(game, topic, USUAL_LEVEL, "", f"{seed} {topic} {table}")
        for topic in TOPICS
        for table in range(TABLES_A_TOPIC)
    ]
    lessons += [
        Lesson(game, topic, level, error, f"{seed} {error} {table}")
        for error, (topic, level) in PLANTED.items()
        for table in range(TABLES_AN_ERROR)
    ]
    by_error: dict[str, list[Result]] = {}
    with ProcessPoolExecutor() as processes:
        for lesson, results in zip(lessons, processes.map(play, lessons), strict=True):
            by_error.setdefault(lesson.error, []).extend(results)
    careless = sorted(by_error.pop(""))
    weakest = careless[: len(careless) // 5]
    found = {
        error: round(fmean(error in each.patterns for each in results), 3)
        for error, results in by_error.items()
    }
    abilities, estimates = [each.ability for each in careless], [each.figure for each in careless]
    return {
        "students": TABLE_SIZE * len(lessons),
        "answers_in_10_minutes": median(each.answers for each in weakest),
        "first_tries_in_10_minutes": median(each.first_tries for each in weakest),
        "rank_correlation": round(rank_correlation(abilities, estimates), 3),
        "patterns_found": min(found.values()),
        "false_flags": round(fmean(bool(each.patterns) for each in careless), 3),
        "found_by_pattern": found,
    }


def play(lesson: Lesson) -> list[Result]:
    rng, game = Random(lesson.seed), GAMES[lesson.game]
    students = [
        Student(rng.gauss(0, 1), Child(keenness=1, habit=_habit(lesson.error, rng)))
        for _ in range(TABLE_SIZE)
    ]
    for seat, second, decision in _decisions(game, lesson, students, rng):
        students[seat].evidence.append(assess(game.key, decision).evidence)
        if decision.verdict.kind in ("match", "answer") and second <= COUNTED_SECONDS:
            students[seat].answers.append(decision.verdict.facts["try"] == 1)
    return [_result(each) for each in students]


def _habit(error: str, rng: Random) -> Habit | None:
    return Habit(error, [rng.random() < 0.5 for _ in range(LESSON_SECONDS)]) if error else None


def _decisions(
    game: AnyGame, lesson: Lesson, students: list[Student], rng: Random
) -> Iterator[tuple[int, float, Decision[Any]]]:
    """Each with its seat and its time. A team has a clock for each seat, and a table has one."""
    preset = next(each for each in game.topic_presets if each.key == lesson.topic)
    options = preset.options | {"level": lesson.level}
    position = None
    clocks = [(0.0, seat) for seat in range(TABLE_SIZE if game.team_play else 1)]
    while clocks[0][0] < LESSON_SECONDS:
        if position is None or position.has_ended:
            position = Position.begin(game, options, TABLE_SIZE)
        position = position.dealt(position.shuffle(rng))
        second, clock = heappop(clocks)
        seat = clock if game.team_play else position.status.waiting_for[0]
        view = position.view(seat)
        move = _move(students[seat], view, lesson, rng)
        before, position = position, position.after(seat, move)
        verdict = before.verdict(seat, move, position)
        second += _seconds(move, verdict)
        if verdict and second <= LESSON_SECONDS:
            yield seat, second, Decision(view, move, verdict)
        is_slip = verdict and verdict.kind != "guess" and verdict.facts.get("correct") is False
        heappush(clocks, (second + (AN_EXPLANATION if is_slip else 0), clock))


def _seconds(move: JsonObject, verdict: Verdict | None) -> float:
    """Moves that take no arithmetic, such as a discard, are taken to be instant."""
    if move["do"] == "guess":
        return A_GUESS
    return AN_ANSWER if verdict else 0


def _move(student: Student, view: Any, lesson: Lesson, rng: Random) -> JsonObject:
    is_team = lesson.game == "teams"
    if view.phase in ("match", "type"):
        task = view.sum_to_make() if is_team and view.phase == "match" else view
        cards = view.problem if view.phase == "type" else task.matches().simplest()
        level = view.level if is_team else lesson.level
        student.child.accuracy = logistic(student.ability + _ease(Problem.of(cards), level, lesson))
    return (teams if is_team else mystic).choose_move(student.child, view, rng)  # type: ignore[no-any-return]


def _ease(problem: Problem, level: int, lesson: Lesson) -> float:
    """What the product assumes, and noise that is the same whenever this problem comes up."""
    whole = int(problem.total) if problem.is_whole_sum else problem.cards[0]
    steps = problems.difficulty(problem, whole) + STEPS_A_LEVEL * (level - 1)
    noise = Random(f"{lesson.seed.split()[0]} {problem.match}").gauss(0, DIFFICULTY_NOISE)
    return AVERAGE + EASE_A_STEP * steps + noise


def _result(student: Student) -> Result:
    summary = Tracker().take_lesson(student.evidence)
    level = Level(skills.ARITHMETIC, *summary.levels.get(skills.ARITHMETIC.key, (0, 1, 0)))
    answers = student.answers
    return Result(student.ability, level.estimate, [*summary.patterns], len(answers), sum(answers))

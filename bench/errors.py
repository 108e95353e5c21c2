"""The product's error detectors on real typed answers: learner, problem, answer and label."""

import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from analytics.learning.catalog import PATTERNS
from analytics.learning.evidence import Evidence
from analytics.learning.mystic.assessing import typed_answer
from analytics.learning.tracking import Tracker
from bench.csv_files import read_rows
from games.engine.api import Refusal
from games.engine.arithmetic import read_match
from games.engine.arithmetic.matches import divides_by_zero
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.typed import read_answer

# A child has an error if it is labelled this often, and is free of it if it never is.
TIMES_LABELLED = 2


def run(answers_file: Path) -> dict[str, Any]:
    rows = read_rows(answers_file, ["learner", "problem", "answer"])
    evidence: dict[str, list[Evidence]] = {row["learner"]: [] for row in rows}
    for line, row in enumerate(rows, start=2):
        problem = _problem(row["problem"], f"{answers_file}, line {line}")
        try:
            answer = read_answer(row["answer"], ".")
        except Refusal:
            # The pad would have asked again.
            continue
        evidence[row["learner"]].append(typed_answer(problem, answer))
    flags = {
        learner: sorted(Tracker().take_lesson(found).patterns)
        for learner, found in evidence.items()
    }
    return {
        "learners": len(flags),
        "answers": sum(map(len, evidence.values())),
        "unreadable_answers": len(rows) - sum(map(len, evidence.values())),
        **_scores(rows, flags),
        "flags": flags,
    }


def _problem(text: str, place: str) -> Problem:
    plain = text.replace("−", "-").replace("*", "×").strip()
    pieces = re.split(r"(?<=[0-9%.)])\s*([-+×÷])\s*", plain)
    try:
        terms = [
            piece if index % 2 else read_answer(piece.strip("()"), ".")
            for index, piece in enumerate(pieces)
        ]
        match = read_match(terms)
    except Refusal:
        match = ()
    if not match or divides_by_zero(match):
        raise SystemExit(f'{place}: "{text}" is not a problem such as 3/5+1/4 or 0.41×0.31.')
    return Problem.of(match)


def _scores(rows: list[dict[str, str]], flags: dict[str, list[str]]) -> dict[str, Any]:
    labelled: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        if row.get("label"):
            labelled[row["label"]][row["learner"]] += 1
    if not labelled:
        return {}
    if unknown := sorted(set(labelled) - set(PATTERNS)):
        raise SystemExit(f"These labels name no pattern: {', '.join(map(repr, unknown))}.")
    by_error = {}
    for error, times in sorted(labelled.items()):
        having = [error in flags[each] for each in flags if times[each] >= TIMES_LABELLED]
        free = [error in flags[each] for each in flags if not times[each]]
        by_error[error] = Counter(
            have=len(having), found=sum(having), free=len(free), falsely_flagged=sum(free)
        )
    total = sum(by_error.values(), Counter[str]())
    return {
        **{name: total[name] for name in ("have", "found", "free", "falsely_flagged")},
        "found_share": round(total["found"] / total["have"], 3) if total["have"] else None,
        "false_share": round(total["falsely_flagged"] / total["free"], 3)
        if total["free"]
        else None,
        "by_error": {error: dict(counts) for error, counts in by_error.items()},
    }

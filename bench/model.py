"""The product's skill model on real answers: learner, skill, item, correct, order, split."""

import math
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from analytics.learning.model import Belief, Learner
from bench.csv_files import read_rows
from bench.scores import auc

# The games' tasks have an ease that is set beforehand. These items' has to be learned.
EASE_VARIANCE = 1.0


class Answer(NamedTuple):
    learner: str
    skill: str
    item: str
    is_right: bool
    is_test: bool


def run(answers_file: Path, predictions_file: Path | None) -> dict[str, Any]:
    answers = _read(answers_file)
    predictions = predict(answers)
    if predictions_file is not None:
        predictions_file.write_text("".join(f"{each:.6f}\n" for each in predictions))
    truths = [each.is_right for each in answers if each.is_test]
    likelihoods = [
        each if truth else 1 - each for each, truth in zip(predictions, truths, strict=True)
    ]
    area = auc(predictions, truths)
    return {
        "test_rows": len(truths),
        "auc": None if area is None else round(area, 4),
        "log_loss": round(-fmean(math.log(max(each, 1e-9)) for each in likelihoods), 4),
    }


def predict(answers: list[Answer]) -> list[float]:
    """Takes the train rows, then predicts each test row before seeing its answer."""
    learners: dict[str, Learner] = defaultdict(Learner)
    eases: dict[tuple[str, str], Belief] = defaultdict(lambda: Belief(0, EASE_VARIANCE))
    training = [each for each in answers if not each.is_test]
    predictions = []
    for answer in [*training, *(each for each in answers if each.is_test)]:
        learner = learners[answer.learner]
        ease = [eases["skill", answer.skill], eases["item", answer.item]]
        # The file has no dates, so a lesson may have passed before any answer.
        learner.rest(answer.skill)
        if answer.is_test:
            predictions.append(learner.predict(answer.skill, ease))
        learner.learn(answer.skill, answer.is_right, ease)
    return predictions


def _read(path: Path) -> list[Answer]:
    answers = []
    rows = read_rows(path, ["learner", "skill", "item", "correct", "split"])
    for line, row in enumerate(rows, start=2):
        try:
            is_right = {0: False, 1: True}[int(row["correct"])]
            is_test = {"train": False, "test": True}[row["split"]]
            answers.append(Answer(row["learner"], row["skill"], row["item"], is_right, is_test))
        except (KeyError, ValueError) as error:
            raise SystemExit(f"{path}, line {line}: a missing or bad {error}.") from error
    if not any(each.is_test for each in answers):
        raise SystemExit(f"{path} has no test rows.")
    return answers

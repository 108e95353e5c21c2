"""One decision cut out of its game, for a class to talk about."""

from dataclasses import dataclass
from typing import Any

from analytics.learning.catalog import SUBJECT_OF
from analytics.practice.kinds.api import Kind
from analytics.practice.kinds.catalog import KINDS
from analytics.reports.replays import anonymous_names
from games.engine.api import JsonObject, Verdict
from games.engine.mystic.questions import Question
from games.engine.phrases import Words, phrase


def is_about_a_sum(verdict: Verdict) -> bool:
    return verdict.kind in ("match", "play", "answer", "shown")


@dataclass(frozen=True)
class CutOut:
    """It is drawn as the puzzles of its game are."""

    game_key: str
    # As the game's exercises have it.
    view: Any
    move: JsonObject
    verdict: Verdict

    @property
    def kind(self) -> Kind:
        return next(each for each in KINDS.values() if each.game.key == SUBJECT_OF[self.game_key])

    @property
    def question(self) -> Words:
        """Only for a typed answer, whose board does not say what form is wanted."""
        return self.view.wording() if isinstance(self.view, Question) else ""

    @property
    def solution(self) -> Words:
        """The verdict on a wrong typed answer keeps the right one back, for a second try."""
        view = self.view
        if self.verdict.kind != "answer" or self.verdict.facts["correct"]:
            return ""
        right = view.right_answer()
        return phrase(
            "{sum} is {answer}.", sum=view.written(*view.problem), answer=view.written(right)
        )

    @property
    def message(self) -> JsonObject:
        return {
            "type": "view",
            "version": 0,
            "game": self.kind.game.key,
            "task": self.kind.key,
            "seat": self.view.seat,
            "players": anonymous_names(self.kind.seats(self.view)),
            "waiting_for": [],
            "standings": None,
            "ended_early": False,
            "watching": True,
            # The board would show a sum at once, and the class is to think first.
            "judged": None if is_about_a_sum(self.verdict) else self.move,
            "view": self.view,
        }

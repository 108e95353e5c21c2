"""What one seat, or the public, may know of a game of Teams."""

from typing import Any

from games.engine.arithmetic import Card, Hand, Match, MatchRules
from games.engine.mystic import questions, snapshots
from games.engine.mystic.events import WrongSum
from games.engine.mystic.view import View as MysticView
from games.engine.teams.state import TRIES, Guessed, Overtaken, Phase, Player, Solved, State
from games.engine.values import immutable, replace

_NOBODY = Player()


@immutable
class View:
    """Of teammates it tells only who is guessing, and what they have guessed."""

    seat: int | None
    topic: str
    tries: int
    max_match: int | None
    free_signs: tuple[str, ...]
    decimal_mark: str
    # The team's.
    palette: tuple[str, ...]
    clues: tuple[Guessed, ...]
    guessing: tuple[int, ...]
    codes: int
    points: int
    log: tuple[Guessed, ...]
    events: int
    # The player's own.
    phase: Phase
    step: int
    stars: int
    right: int
    misses_in_a_row: int
    tries_used: int
    slip: WrongSum | None
    solved: Solved | None
    guesses_shown: int
    overtaken: Overtaken | None
    # Their problem's. The last four are as in a `Question`, for one that is typed.
    level: int | None = None
    solution: Solved | None = None
    hand: Hand = ()
    target: Card | None = None
    problem: Match | None = None
    answer_form: str = ""
    answer_bottom: int | None = None
    has_negatives: bool = False

    def sum_to_make(self) -> MysticView:
        assert self.target is not None
        rules = MatchRules(self.max_match, self.free_signs)
        return snapshots.restore(snapshots.of_sum(self.hand, self.target, rules, self.decimal_mark))

    def question(self) -> questions.Question:
        assert self.problem is not None
        empty = replace(snapshots.EMPTY, decimal_mark=self.decimal_mark)
        return questions.Question(
            **vars(empty),
            problem=self.problem,
            answer_form=self.answer_form,
            answer_bottom=self.answer_bottom,
            has_negatives=self.has_negatives,
        )


def view_of(state: State, seat: int | None) -> View:
    own, options = _NOBODY if seat is None else state.players[seat], state.options
    return View(
        seat=seat,
        topic=options.topic.topic.key,
        tries=TRIES,
        max_match=options.rules.max_match,
        free_signs=options.rules.free_signs,
        decimal_mark=options.decimal_mark,
        palette=state.palette,
        clues=state.clues,
        guessing=tuple(seat for seat, each in enumerate(state.players) if each.phase == "guess"),
        codes=state.codes,
        points=state.points,
        log=state.log,
        events=state.events,
        phase=own.phase,
        step=own.step,
        stars=own.stars,
        right=own.right,
        misses_in_a_row=own.misses_in_a_row,
        tries_used=own.tries_used,
        slip=own.slip,
        solved=own.solved,
        guesses_shown=own.guesses_shown,
        overtaken=own.overtaken,
        **_of_problem(state, own),
    )


def _of_problem(state: State, player: Player) -> dict[str, Any]:
    task = player.task
    if task is None:
        return {}
    solution = Solved(task.solution, task.answer) if player.phase == "shown" else None
    fields: dict[str, Any] = {"level": task.level, "solution": solution}
    if task.hand:
        return fields | {"hand": task.hand, "target": task.answer}
    form, bottom = questions.form_wanted(task.solution, task.answer)
    return fields | {
        "problem": task.solution,
        "answer_form": form,
        "answer_bottom": bottom,
        "has_negatives": state.options.topic.at(task.level).has_negatives,
    }

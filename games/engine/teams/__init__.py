"""Mystic Codes: Teams. Everyone solves problems at once, to earn guesses at the owl's code."""

from games.engine.api import SKIP, Game, TeamPlay
from games.engine.phrases import counted, phrase
from games.engine.teams import deal, first_game, options, review, rules, state, view

GAME = Game[state.State, view.View](
    key="teams",
    title="Mystic Codes: Teams",
    summary=phrase("Nobody waits. Solve problems to earn guesses at the owl’s code."),
    rules_version=1,
    team_play=TeamPlay(seconds=options.seconds, score=state.team_score, goal=options.goal),
    options=options.OPTIONS,
    presets=(),
    topic_presets=options.TOPIC_PRESETS,
    seconds_a_turn=25,
    pieces=lambda count: counted("{count} problem", "{count} problems", count),
    move_fields=rules.MOVE_FIELDS,
    first_game=first_game.SCRIPT,
    begin=deal.begin,
    shuffle=deal.shuffle,
    deal=deal.deal,
    apply=rules.apply,
    status=state.status,
    scores=lambda now: [()] * len(now.players),
    pieces_left=lambda now: [player.problems for player in now.players],
    view=view.view_of,
    review=review.review,
    advise=review.advise,
    exercises=review.EXERCISES,
    skipping_moves=lambda seen, rng: [SKIP],
    read_deal=deal.read_deal,
    write_deal=lambda opening, shuffles: {"dealt": shuffles},
)

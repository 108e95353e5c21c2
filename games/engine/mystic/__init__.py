"""Mystic Codes: match the target with sums, then break color codes."""

from games.engine.api import Game
from games.engine.mystic import (
    advice,
    beginner,
    bot,
    deal,
    exercises,
    expert,
    first_game,
    options,
    presets,
    review,
    rules,
    state,
    view,
)
from games.engine.phrases import counted, phrase

GAME = Game[state.State, view.View](
    key="mystic",
    title="Mystic Codes",
    summary=phrase("Match the target card with sums, then break each other's color codes."),
    rules_version=1,
    options=options.OPTIONS,
    presets=presets.PRESETS,
    seconds_a_turn=12,
    pieces=lambda count: counted("{count} card", "{count} cards", count),
    move_fields=rules.MOVE_FIELDS,
    first_game=first_game.SCRIPT,
    begin=deal.begin,
    check_worth_playing=options.check_worth_playing,
    shuffle=deal.shuffle,
    deal=deal.deal,
    apply=rules.apply,
    status=state.status,
    scores=state.scores,
    pieces_left=state.pieces_left,
    view=view.view_of,
    review=review.review,
    advise=advice.advise,
    exercises=exercises.EXERCISES,
    computer_players={
        "easy": beginner.choose_move,
        "medium": bot.choose_move,
        "expert": expert.choose_move,
    },
    thought=bot.thought,
    skipping_moves=bot.skipping_moves,
    read_deal=deal.read_deal,
    write_deal=deal.write_deal,
)

"""Da Vinci Code: deduce rows of ordered hidden tiles."""

from games.engine.api import Game
from games.engine.davinci import (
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
    key="davinci",
    title="Da Vinci Code",
    summary=phrase("Work out the hidden numbers in each other's rows of ordered tiles."),
    rules_version=1,
    options=options.OPTIONS,
    aids=(options.CHART,),
    presets=presets.PRESETS,
    seconds_a_turn=30,
    pieces=lambda count: counted("{count} hidden tile", "{count} hidden tiles", count),
    move_fields=rules.MOVE_FIELDS,
    first_game=first_game.SCRIPT,
    begin=deal.begin,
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

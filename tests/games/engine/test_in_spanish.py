"""Whatever the engine says, it can say in Spanish."""

import re
from random import Random

import pytest
from django.utils import translation

from clients.playouts import play_out
from games.engine.api import Refusal
from games.engine.catalog import GAMES
from games.engine.davinci.naming import values_named
from games.engine.position import Position
from tests.support.games import call, davinci, draw, guess, match, mystic, play, then, verdict

NAMES = ["Ada", "Ben", "Cy"]
IN_BOTH_LANGUAGES = {"decimal", "a", "color", "no", "x", "ada", "ben", "cy"}


def in_spanish(words):
    with translation.override("es"):
        return str(words)


def english_left_in(words):
    english, spanish = (
        set(re.findall(r"[^\W\d]+", text.lower())) for text in (str(words), in_spanish(words))
    )
    return english & spanish - IN_BOTH_LANGUAGES


def everything_said(history):
    for before, entry, after in history.replay():
        if judged := before.verdict(entry.seat, entry.move, after):
            advice = history.game.advise(before.view(entry.seat), entry.move, NAMES)
            yield from (judged.action, judged.bare_action, judged.sentence)
            yield from (advice.better_move, *advice.reasoning, *advice.unknowns)
            yield from (value for odds in advice.unknowns.values() for value in odds)


# Each list has a piece of every kind of sentence that the play-outs must come upon.
@pytest.mark.parametrize(
    ("game", "options", "kinds"),
    [
        (
            "mystic",
            {"hand": 6, "colors": 4},
            "same as the target|so it's a match|, not |had no match|with your own|Played|"
            "You could have matched|earlier guess|no other code|no answers yet|Luck|"
            "new answer leaves|narrows it down|code had to be|codes fit)",
        ),
        (
            "davinci",
            {"dashes": True},
            "nothing else fits|Another tile|best call had|about as good|still open|"
            "No call was sure|is already face up|you hold|already called|to the left|"
            "to the right|black comes before|leaves no way|a dash|which is sure|Stop.|"
            "Stop or go on.|That leaves",
        ),
        ("teams", {"topic": "sums"}, "Asked to be shown|One way to make|so it's a match|, not "),
    ],
)
def test_every_kind_of_verdict_and_advice_has_no_english_left(game, options, kinds):
    histories = [play_out(game, options, 2 + seed % 2, Random(seed), 0.5) for seed in range(8)]
    said = {str(words): words for history in histories for words in everything_said(history)}
    assert [kind for kind in kinds.split("|") if not any(kind in text for text in said)] == []
    assert [text for text, words in said.items() if english_left_in(words)] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_games_options_and_presets_have_no_english_left(game):
    said = [game.summary, game.pieces(1), game.pieces(2)]
    for preset in game.presets:
        said += [preset.title, preset.summary]
    for option in game.options:
        said += [option.label, option.help, *(label for _, label in option.choices)]
    assert [words for words in said if english_left_in(words)] == []


@pytest.mark.parametrize(
    ("game", "move", "sentence"),
    [
        (
            then(mystic([7, 1], [3, 4, 5]), play(7)),
            match(3, 5),
            "3 + 5 da 8, no 7. Podías igualar 7 con 4 + 3.",
        ),
        (
            then(mystic([1], [2, 3]), play(1)),
            guess(1, "white white white"),
            "Como aún no había respuestas, podía ser cualquiera de 216 códigos.",
        ),
        (
            then(davinci("B1 W3 B6 W9", "B0 W0 W1 B2"), draw("black"), call(1, 3, 2)),
            call(1, 0, 7),
            "No puede ser 7: el 2 negro está a su derecha.",
        ),
    ],
)
def test_a_verdict_reads_as_a_spanish_sentence(game, move, sentence):
    assert in_spanish(verdict(game, move).sentence).startswith(sentence)


def test_spanish_has_another_or_before_eight_and_eleven():
    lists = [in_spanish(values_named([1, 2, last])) for last in (7, 8, 11, "-")]
    assert lists == ["1, 2 o 7", "1, 2 u 8", "1, 2 u 11", "1, 2 o un guion"]


def test_a_refusal_is_in_the_language_of_whoever_reads_it():
    with pytest.raises(Refusal) as raised:
        Position.begin(GAMES["mystic"], {"deck": "own", "cards": "7 {x}"}, 2)
    assert raised.value.message.startswith('"{x}" is not a card.')
    with translation.override("es"):
        assert raised.value.message.startswith('"{x}" no es una carta.')

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from classroom.lessons.topics import level_choices
from games.engine.mystic.decks import DECKS
from games.engine.mystic.options import DECK

MOST_SHEETS = 999


class SheetForm(forms.Form):
    level = forms.ChoiceField(label=gettext_lazy("Topic and level"), choices=level_choices)
    number = forms.IntegerField(
        label=gettext_lazy("Sheet number"), min_value=1, max_value=MOST_SHEETS
    )


class CardsForm(forms.Form):
    """A teacher's own deck comes in the address, from the page on which they typed it."""

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        has_own = bool(data.get("cards"))
        decks = [(key, str(label)) for key, label in DECK.choices if key in DECKS or has_own]
        self.fields["deck"] = forms.ChoiceField(
            label=str(DECK.label), choices=[("Mystic Codes", decks), *level_choices()]
        )

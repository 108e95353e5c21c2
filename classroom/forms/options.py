from typing import Any

from django import forms
from django.http import QueryDict

from games.engine.api import MAX_SEATS, AnyGame, JsonObject, Option, Refusal
from games.engine.position import Position

LONGEST_TEXT = 4000


class OptionsForm(forms.Form):
    """Any game's options, drawn from its own description of them."""

    def __init__(self, game: AnyGame, data: QueryDict | None, initial: JsonObject) -> None:
        super().__init__(data, initial=initial)
        self.game = game
        for option in game.options:
            self.fields[option.name] = _field(option)

    def clean(self) -> JsonObject:
        chosen = {
            option.name: self.cleaned_data.get(option.name)
            for option in self.game.options
            if self._matters(option)
        }
        try:
            # Options that serve the fullest table serve any.
            Position.begin(self.game, chosen, MAX_SEATS)
            self.game.check_worth_playing(chosen)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal
        return chosen

    def _matters(self, option: Option) -> bool:
        if option.only_with is None:
            return True
        other, value = option.only_with
        return bool(self.cleaned_data.get(other) == value)


def _field(option: Option) -> forms.Field:
    common: dict[str, Any] = {
        "label": option.label,
        "help_text": option.help,
        "initial": option.default,
        "required": False,
    }
    field: forms.Field
    if option.choices:
        values = {"" if value is None else str(value): value for value, _ in option.choices}
        labels = [label for _, label in option.choices]
        field = forms.TypedChoiceField(
            choices=list(zip(values, labels, strict=True)),
            coerce=values.__getitem__,
            empty_value=option.default,  # type: ignore[arg-type]
            **common,
        )
    elif isinstance(option.default, bool):
        field = forms.BooleanField(**common)
    else:
        field = forms.CharField(max_length=LONGEST_TEXT, **common)
    if option.only_with is not None:
        field.widget.attrs["data-only-with"] = "=".join(option.only_with)
    return field

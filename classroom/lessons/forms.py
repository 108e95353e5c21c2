"""A lesson's settings and its game's options. A field that is left out keeps its default."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.lessons.aids import AIDS
from classroom.lessons.presets import OLDEST, YOUNGEST, age_in
from classroom.models import GRADES, AtBell, ClassSession, SeatingMethod
from games.engine.api import MAX_SEATS, MIN_SEATS, AnyGame, DeckSummary, JsonObject, Option, Refusal
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.arithmetic.topics.whole_numbers import TABLES
from games.engine.catalog import GAMES
from games.engine.position import Position
from games.models import ComputerLevel

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SHORTEST_LESSON = 5
LONGEST_LESSON = 240
_SECONDS_A_MOVE = gettext_lazy("{seconds} seconds a move")

_GRADE = gettext_lazy("Grade {grade} (Year {year} in England)")
_TABLE_SIZES = [(size, str(size)) for size in range(MIN_SEATS, MAX_SEATS + 1)]

LONGEST_TEXT = 4000


def _number_choice(
    label: "StrOrPromise",
    choices: Iterable[tuple[int | str, "StrOrPromise"]],
    help_text: "StrOrPromise" = "",
) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=int,
        empty_value=None,
        required=False,
        help_text=help_text,
    )


def grade_field() -> forms.Field:
    grades = [(each, format_lazy(_GRADE, grade=each, year=each + 1)) for each in GRADES]
    return _number_choice(gettext_lazy("Grade"), [("", "–"), *grades])


def either(
    label: "StrOrPromise", yes: "StrOrPromise", no: "StrOrPromise", help_text: "StrOrPromise" = ""
) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[("True", yes), ("False", no)],
        coerce=lambda value: value == "True",
        empty_value=None,
        required=False,
        help_text=help_text,
    )


def _minutes(label: "StrOrPromise", least: int) -> forms.Field:
    return forms.IntegerField(
        label=label,
        min_value=least,
        max_value=LONGEST_LESSON,
        required=False,
        help_text=gettext_lazy("From now. Leave it empty for no bell."),
    )


class SettingsBase(forms.Form):
    @property
    def settings(self) -> dict[str, Any]:
        return {
            name: ClassSession._meta.get_field(name).get_default() if value in (None, "") else value  # type: ignore[union-attr]
            for name, value in self.cleaned_data.items()
        }


class FitForm(SettingsBase):
    """What decides which preset suits the lesson."""

    minutes = _minutes(gettext_lazy("Minutes until the bell"), SHORTEST_LESSON)
    age = _number_choice(
        gettext_lazy("Students’ age"),
        [("", gettext_lazy("Any")), *((age, str(age)) for age in range(YOUNGEST, OLDEST + 1))],
    )
    table_size = _number_choice(
        gettext_lazy("Players at a table"),
        _TABLE_SIZES,
    )


# Those for teams come first, since they give a class far more to work out.
GAMES_WITH_TOPICS = sorted(
    (game for game in GAMES.values() if game.topic_presets), key=lambda game: not game.team_play
)


class TopicForm(forms.Form):
    """A game for teams has few options, and they are fields here."""

    game = forms.ChoiceField(
        choices=[(game.key, game.title) for game in GAMES_WITH_TOPICS], required=False
    )
    grade = grade_field()
    topic = forms.ChoiceField(choices=[(key, key) for key in TOPICS], required=False)
    level = forms.IntegerField(min_value=1, required=False)
    tables = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Only these times tables"),
        choices=[(each, each) for each in TABLES],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    minutes = _minutes(gettext_lazy("Minutes until the bell"), SHORTEST_LESSON)
    table_size = _number_choice(
        gettext_lazy("Players at a table"),
        [("", gettext_lazy("As suggested")), *_TABLE_SIZES],
    )

    def __init__(self, data: Any) -> None:
        self.rules = next(
            (game for game in GAMES_WITH_TOPICS if game.key == data.get("game")),
            GAMES_WITH_TOPICS[0],
        )
        self._options = self.rules.options if self.rules.team_play else ()
        data = data.copy()
        for option in self._options:
            data.setdefault(option.name, str(option.default))
        super().__init__(data)
        self.fields |= {option.name: _field(option) for option in self._options}

    @property
    def option_fields(self) -> list[forms.BoundField]:
        return [self[option.name] for option in self._options]

    @property
    def options(self) -> JsonObject:
        return {option.name: self.cleaned_data[option.name] for option in self._options}

    @property
    def choice(self) -> TopicChoice | None:
        """Until a topic is picked, the first that begins in that grade. None without a grade."""
        said = self.cleaned_data
        if said.get("grade") is None:
            return None
        of_grade = [each for each in TOPICS.values() if each.suits(said["grade"])]
        topic = TOPICS.get(said.get("topic", "")) or max(of_grade, key=lambda each: each.grades[0])
        level = min(said.get("level") or 1, len(topic.levels))
        return TopicChoice(topic, level, tuple(sorted(set(said.get("tables", ())))))

    @property
    def age(self) -> int:
        return age_in(self.cleaned_data["grade"])


class RoomForm(SettingsBase):
    seating = forms.ChoiceField(
        label=gettext_lazy("Who sits together"),
        choices=SeatingMethod.choices,
        required=False,
        help_text=gettext_lazy(
            "Levels come from earlier games. Those kept apart never share a table."
        ),
    )
    turn_seconds = _number_choice(
        gettext_lazy("Turn timer"),
        [
            ("", gettext_lazy("Off")),
            *(
                (seconds, format_lazy(_SECONDS_A_MOVE, seconds=seconds))
                for seconds in (15, 30, 45, 60, 90, 120)
            ),
        ],
        gettext_lazy(
            "When time is up the turn is skipped, which does not count against the student."
        ),
    )
    seats_itself = either(
        gettext_lazy("Latecomers and finished tables"),
        gettext_lazy("Get a new game by themselves"),
        gettext_lazy("Wait for me"),
    )
    at_bell = forms.ChoiceField(
        label=gettext_lazy("At the bell"), choices=AtBell.choices, required=False
    )
    shows_standings = either(
        gettext_lazy("Standings on the projector"),
        gettext_lazy("Show them"),
        gettext_lazy("Do not show them"),
    )


class AidsForm(SettingsBase):
    """What students have besides their own turn."""

    computer_level = forms.ChoiceField(
        label=gettext_lazy("Level of computer players"),
        choices=ComputerLevel.choices,
        required=False,
        help_text=gettext_lazy("For computers that fill a seat at a table."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, aid in AIDS.items():
            self.fields[name] = either(str(aid.label), _("Allow"), _("Do not allow"), str(aid.help))
        self.order_fields(AIDS)


# Facts about the class and the timetable, which any next lesson starts from.
FIT = tuple(FitForm.base_fields)
# The rest comes back only when the teacher asks to repeat it.
SETTINGS = (*FIT, *RoomForm.base_fields, *AIDS, *AidsForm.base_fields)


class BellForm(forms.Form):
    minutes = _minutes(gettext_lazy("Minutes until the bell"), 1)


class OptionsForm(forms.Form):
    """Any game's options, drawn from its own description of them."""

    def __init__(self, game: AnyGame, data: QueryDict | None, initial: JsonObject) -> None:
        super().__init__(data, initial=initial)
        self.game = game
        self.deck_summary: DeckSummary | None = None
        for option in game.options:
            self.fields[option.name] = _field(option)

    def __iter__(self) -> Iterator[forms.BoundField]:
        """A question is shown once it has been asked or answered."""
        questions = {option.name for option in self.game.options if option.is_question}
        for field in super().__iter__():
            if field.name not in questions or field.errors or field.value():
                yield field

    def clean(self) -> JsonObject:
        chosen = {
            option.name: self.cleaned_data.get(option.name)
            for option in self.game.options
            if self._matters(option)
        }
        try:
            self.deck_summary = self.game.summarize_deck(chosen)
            # Options that serve the fullest table serve any.
            Position.begin(self.game, chosen, MAX_SEATS)
            self.game.check_worth_playing(chosen)
        except Refusal as refusal:
            field = refusal.code if refusal.code in self.fields else NON_FIELD_ERRORS
            raise forms.ValidationError({field: refusal.message}) from refusal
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
    if option.is_list:
        choices = [(value, str(label)) for value, label in option.choices]
        field = forms.MultipleChoiceField(
            choices=choices, widget=forms.CheckboxSelectMultiple, **common
        )
    elif option.choices:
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

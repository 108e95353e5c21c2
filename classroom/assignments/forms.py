"""Setting an assignment or a check, changing one, and scores from paper."""

from calendar import FRIDAY
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.assignments.actions import LINK_CODE_LENGTH, check_fields
from classroom.common.attendance import by_name
from classroom.lessons.topics import choice_of, level_choices
from classroom.models import Assignment, School, SchoolClass, Scoring, Student, Task, Teacher
from classroom.models.assignments import LONGEST_TITLE
from classroom.roster.names import tidy
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.checks import FORMS
from games.engine.catalog import GAMES, TURN_BASED

MOST_PROBLEMS = 100
FEWEST_MINUTES, MOST_MINUTES = 3, 120
MOST_GAMES = 5
MOST_DAYS_AHEAD = 365
TEAM_GAME = next(game for game in GAMES.values() if game.team_play)


def _day(label: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


def _title() -> forms.CharField:
    return forms.CharField(
        label=gettext_lazy("Title"),
        max_length=LONGEST_TITLE,
        required=False,
        help_text=gettext_lazy("Leave it empty to name it after its topic. Students see it."),
    )


def _scoring() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=gettext_lazy("Score"),
        choices=Scoring.choices,
        help_text=gettext_lazy("Working at an easier level never lowers a score."),
    )


def school_day_after(day: date, days: int) -> date:
    """The Monday, if that would be on a weekend."""
    later = day + timedelta(days=days)
    return later + timedelta(days=7 - later.weekday()) if later.weekday() > FRIDAY else later


def _check_due(due_on: date, starts_on: date) -> None:
    if due_on < starts_on:
        raise forms.ValidationError(_("It cannot be due before it starts."))
    school = School.current()
    if (due_on - school.today).days > MOST_DAYS_AHEAD:
        raise forms.ValidationError(_("It must be due within a year from today."))
    if school.retention_days and (due_on - starts_on).days + 1 >= school.retention_days:
        reason = _("This school erases work after {days} days, so it must be due sooner.")
        raise forms.ValidationError(reason.format(days=school.retention_days))


class _SettingForm(forms.Form):
    """When, and for whom."""

    # Made with the page, so that a form which arrives twice sets one assignment.
    link_code = forms.RegexField(rf"^[A-Z0-9]{{{LINK_CODE_LENGTH}}}$", widget=forms.HiddenInput)
    starts_on = _day(gettext_lazy("Starts"))
    due_on = _day(gettext_lazy("Due"))

    def __init__(
        self,
        data: Any,
        school_class: SchoolClass,
        classes: QuerySet[SchoolClass],
        reader: Teacher,
        initial: dict[str, Any],
    ) -> None:
        super().__init__(data, initial=initial)
        self.school_class = school_class
        others = classes.exclude(pk=school_class.pk)
        self._others = {each.pk: each for each in others.order_by("name", "pk")}
        self._students = {each.pk: each for each in by_name(school_class.current_students, reader)}
        self.fields["classes"] = _ticks({pk: each.name for pk, each in self._others.items()})
        self.fields["students"] = _ticks(
            {pk: each.full_label for pk, each in self._students.items()}
        )

    def clean_starts_on(self) -> date:
        """Nobody can have worked on it before today."""
        starts_on: date = self.cleaned_data["starts_on"]
        return max(starts_on, School.current().today)

    def clean_due_on(self) -> date:
        due_on: date = self.cleaned_data["due_on"]
        _check_due(due_on, self.cleaned_data.get("starts_on", School.current().today))
        return due_on

    @property
    def who(self) -> dict[SchoolClass, Sequence[Student]]:
        chosen = [self._students[pk] for pk in self.cleaned_data["students"]]
        others = [self._others[pk] for pk in self.cleaned_data["classes"]]
        return {self.school_class: chosen, **dict.fromkeys(others, ())}

    @property
    def assignment_fields(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("link_code", "starts_on", "due_on")}


def _ticks(labels: dict[int, str]) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        choices=list(labels.items()),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("One of those is no longer on the list. Try again.")},
    )


def _amount(label: Any, least: int, most: int, usual: int) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, initial=usual, required=False
    )


class AssignmentForm(_SettingForm):
    task = forms.ChoiceField(
        choices=[(each, each) for each in (Task.PROBLEMS, Task.MINUTES, Task.GAMES)],
        initial=Task.PROBLEMS,
    )
    # Each is named after its task.
    problems = _amount(gettext_lazy("Number of problems"), 1, MOST_PROBLEMS, 20)
    minutes = _amount(gettext_lazy("Number of minutes"), FEWEST_MINUTES, MOST_MINUTES, 10)
    games = _amount(gettext_lazy("Number of games"), 1, MOST_GAMES, 1)
    game = forms.ChoiceField(
        label=gettext_lazy("Game"), choices=[(key, each.title) for key, each in TURN_BASED.items()]
    )
    level = forms.ChoiceField(
        label=gettext_lazy("Topic and level"),
        choices=level_choices,
        help_text=gettext_lazy("Each student works at their own level, as in a lesson."),
    )
    scoring = _scoring()
    title = _title()

    def clean(self) -> dict[str, Any]:
        task = self.cleaned_data.get("task")
        if task and task not in self.errors and self.cleaned_data.get(task) is None:
            self.add_error(task, _("Say how many."))
        return self.cleaned_data

    @property
    def assignment_fields(self) -> dict[str, Any]:
        said = self.cleaned_data
        game = {Task.MINUTES: TEAM_GAME, Task.GAMES: GAMES[said["game"]]}.get(said["task"])
        choice = choice_of(said["level"])
        has_topic = choice and (game is None or game.topic_presets)
        return super().assignment_fields | {
            "task": said["task"],
            "amount": said[said["task"]],
            "game": game.key if game else "",
            "options": choice.as_options() if choice and has_topic else {},
            "scoring": said["scoring"],
            "title": tidy(said["title"]),
        }


class CheckForm(_SettingForm):
    topic = forms.ChoiceField(
        label=gettext_lazy("Topic"),
        choices=lambda: [(key, str(each.title)) for key, each in TOPICS.items()],
    )
    form = forms.ChoiceField(
        label=gettext_lazy("Form"),
        choices=list(
            zip(
                FORMS,
                [gettext_lazy("A, before you teach it"), gettext_lazy("B, after you teach it")],
                strict=True,
            )
        ),
    )

    @property
    def assignment_fields(self) -> dict[str, Any]:
        said = self.cleaned_data
        return super().assignment_fields | check_fields(said["topic"], said["form"])


class DueForm(forms.Form):
    due_on = _day(gettext_lazy("Due"))

    def __init__(self, assignment: Assignment, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self.assignment = assignment

    def clean_due_on(self) -> date:
        due_on: date = self.cleaned_data["due_on"]
        _check_due(due_on, self.assignment.starts_on)
        return due_on


class ChangeForm(DueForm):
    scoring = _scoring()
    title = _title()

    def __init__(self, assignment: Assignment, data: Any) -> None:
        initial = forms.model_to_dict(assignment, ["due_on", "scoring", "title"])
        super().__init__(assignment, data, initial=initial)
        if assignment.is_check:
            del self.fields["scoring"]

    @property
    def changes(self) -> dict[str, Any]:
        title = tidy(self.cleaned_data["title"])
        return {"scoring": self.assignment.scoring, **self.cleaned_data, "title": title}


class PaperScoresForm(forms.Form):
    """A field for each student who has not finished it on a screen."""

    def __init__(self, check: Assignment, data: Any, reader: Teacher) -> None:
        super().__init__(data)
        works = {each.student_id: each for each in check.works.all()}
        for student in by_name(check.school_class.current_students.filter(pk__in=works), reader):
            work = works[student.pk]
            if not work.is_finished_on_screen:
                self.fields[str(student.pk)] = forms.IntegerField(
                    label=student.full_label,
                    min_value=0,
                    max_value=check.amount,
                    required=False,
                    initial=work.right_answers if work.is_on_paper else None,
                    # So that a page left open cannot undo what a colleague has entered.
                    show_hidden_initial=True,
                )

    @property
    def scores(self) -> dict[int, int | None]:
        return {int(name): self.cleaned_data[name] for name in self.changed_data}

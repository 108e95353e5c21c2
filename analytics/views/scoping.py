"""From a request to the scope that it asks for."""

from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from analytics.learning.catalog import SUBJECTS
from analytics.reports.scopes import Scope
from classroom import access
from games.engine.catalog import GAMES


def _day(label: str) -> forms.Field:
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
    )


class FilterForm(forms.Form):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.GET)
        games = [("", _("All games")), *((key, GAMES[key].title) for key in SUBJECTS)]
        # "from" cannot be the name of an attribute.
        self.fields["from"] = _day(_("From"))
        self.fields["to"] = _day(_("To"))
        self.fields["game"] = forms.ChoiceField(label=_("Game"), choices=games, required=False)

    def clean(self) -> dict[str, Any]:
        first, last = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if first and last and first > last:
            self.add_error("to", _("This is before the first day, so both dates are ignored."))
            del self.cleaned_data["from"]
        return self.cleaned_data


def scope_of(
    request: HttpRequest,
    session_id: int | None = None,
    class_id: int | None = None,
    student_id: int | None = None,
    assignment_id: int | None = None,
) -> Scope:
    """A filter that is not valid is left out. The page's own form says why."""
    reader = access.teacher(request)
    if assignment_id is not None:
        assignment = access.assignment(request, assignment_id)
        listed = assignment.school_class.current_students
        one = None if student_id is None else get_object_or_404(listed, pk=student_id)
        return Scope(assignment.school_class, student=one, reader=reader, assignment=assignment)
    if session_id is not None:
        session = access.class_session(request, session_id)
        student = None if student_id is None else access.student(request, session, student_id)
        return Scope(session.school_class, session, student, reader=reader)
    form = FilterForm(request)
    form.is_valid()
    span = [form.cleaned_data.get(name) for name in ("from", "to")]
    game = form.cleaned_data.get("game", "")
    if student_id is not None:
        student = access.own_student(request, student_id)
        return Scope(
            access.class_of(request, student), None, student, span[0], span[1], game, reader
        )
    assert class_id is not None
    return Scope(access.school_class(request, class_id), None, None, span[0], span[1], game, reader)

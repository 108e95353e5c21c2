"""What a teacher must give before something is erased for good."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.accounts.forms import OwnPasswordForm
from classroom.models import SchoolClass, Teacher
from classroom.roster.names import tidy


class EraseStudentForm(forms.Form):
    understood = forms.BooleanField(
        label=gettext_lazy("I understand that this cannot be undone"),
        error_messages={"required": gettext_lazy("Tick the box to erase this student.")},
    )


class EraseClassForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Type the name of the class to confirm"),
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, school_class: SchoolClass, *args: Any) -> None:
        super().__init__(*args)
        self._school_class = school_class

    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        if tidy(typed).casefold() != tidy(self._school_class.name).casefold():
            raise forms.ValidationError(_("That is not the name of this class."))
        return typed


class EraseAccountForm(OwnPasswordForm):
    # The ids of the classes that the page said would be erased.
    told_of = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, teacher: Teacher, going: list[SchoolClass], data: Any) -> None:
        self.going_ids = " ".join(str(each.pk) for each in going)
        super().__init__(teacher, data)
        if teacher.comes_only_by_launch:
            self.fields["password"] = forms.CharField(label=_("Type your username to confirm"))

    def clean_password(self) -> str:
        if not self._teacher.comes_only_by_launch:
            return super().clean_password()
        if Teacher.normalize_username(self.cleaned_data["password"]) != self._teacher.username:
            raise forms.ValidationError(_("That is not your username."))
        return ""

    def clean(self) -> None:
        if self.cleaned_data.get("told_of") != self.going_ids:
            raise forms.ValidationError(_("Your classes have changed. Read this page again."))

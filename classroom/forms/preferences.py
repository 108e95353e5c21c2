from django import forms
from django.utils.translation import gettext_lazy

from classroom.forms.classes import ClassNameForm
from classroom.forms.lessons import either
from classroom.models import Language


class TeacherLanguageForm(forms.Form):
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        choices=[("", gettext_lazy("The same as my browser")), *Language.choices],
        required=False,
        help_text=gettext_lazy("For your own pages. Each class has a language of its own."),
    )


class ClassSettingsForm(ClassNameForm):
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        choices=Language.choices,
        required=False,
        help_text=gettext_lazy(
            "For students’ pages, the projector and login cards. "
            "Any student can switch their own, and you can set it on their page."
        ),
    )
    allows_home_practice = either(
        gettext_lazy("Practice between lessons"),
        gettext_lazy("Cards also work between lessons"),
        gettext_lazy("Cards work only in a lesson"),
        gettext_lazy(
            "For puzzles and games against the computer, wherever this server can be reached."
        ),
    )

from typing import Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    PasswordChangeForm,
    SetPasswordForm,
)
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom import access
from classroom.accounts import login_tries
from classroom.common.errors import CannotDo
from classroom.models import Language, Teacher
from classroom.roster.names import tidy

PASSWORD_HELP = gettext_lazy("At least 8 characters, and not a common one.")


class LoginForm(AuthenticationForm):
    request: HttpRequest
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": gettext_lazy("Please enter a correct username and password."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Username")

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        username = Teacher.normalize_username(self.cleaned_data["username"])
        browser_id = login_tries.browser_id(self.request, username)
        try:
            login_tries.count_try(username, browser_id)
        except CannotDo as error:
            raise forms.ValidationError(str(error)) from error
        # This raises when the password is wrong, which leaves the try counted.
        cleaned = super().clean()
        login_tries.forget_tries(username, browser_id)
        return cleaned


class AccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Teacher
        fields = ["username"]
        labels = {"username": gettext_lazy("Username")}
        error_messages = {
            "username": {"unique": gettext_lazy("A teacher with this username already exists.")}
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = _("Password again")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if tidy(username) != username and not username.isprintable():
            raise forms.ValidationError(_("A username cannot hold invisible characters."))
        return username


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = _("New password again")
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The page has other uses, and a phone would jump to this field.
        self.fields["old_password"].widget.attrs["autofocus"] = False

    def clean_old_password(self) -> str:
        # No browser has this id, so guesses at the login page use up none of these tries.
        counted_as = (self.user.get_username(), "account page")
        try:
            login_tries.count_try(*counted_as)
        except CannotDo as error:
            raise forms.ValidationError(str(error)) from error
        password = super().clean_old_password()
        login_tries.forget_tries(*counted_as)
        return password


class OwnPasswordForm(forms.Form):
    """Before something that a passer-by at an open laptop must not do."""

    password = forms.CharField(
        label=gettext_lazy("Type your password to confirm"),
        strip=False,
        # A browser that filled it in would confirm for whoever sits there.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, teacher: Teacher, data: Any) -> None:
        self._teacher = teacher
        super().__init__(data)

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        try:
            login_tries.count_try(self._teacher.username, "confirming")
        except CannotDo as error:
            raise forms.ValidationError(str(error)) from error
        if not self._teacher.check_password(password):
            raise forms.ValidationError(_("That is not your password."))
        login_tries.forget_tries(self._teacher.username, "confirming")
        return password


class CoTeacherForm(forms.Form):
    colleague = forms.CharField(
        label=gettext_lazy("Their username"),
        help_text=gettext_lazy("They see it at the top of their pages."),
        max_length=150,
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
    )

    def clean_colleague(self) -> Teacher:
        colleague = access.teacher_by_username(self.cleaned_data["colleague"])
        if colleague is None or not colleague.is_active:
            raise forms.ValidationError(
                _("No teacher has that username. Check the spelling, or invite them by link.")
            )
        return colleague


class TeacherLanguageForm(forms.Form):
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        choices=[("", gettext_lazy("The same as my browser")), *Language.choices],
        required=False,
        help_text=gettext_lazy("For your own pages. Each class has a language of its own."),
    )

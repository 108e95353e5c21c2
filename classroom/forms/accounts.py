from typing import Any

from django.contrib.auth.forms import BaseUserCreationForm

from classroom.models import Teacher


class AccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Teacher
        fields = ["username"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""

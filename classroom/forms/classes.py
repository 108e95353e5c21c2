from django import forms

from classroom.roster.names import Name, tidy
from classroom.roster.pasted import BadRoster, read_pasted

LONGEST_PASTE = 50_000


class StudentsForm(forms.Form):
    names = forms.CharField(
        label="Students",
        help_text="One name on each line, as “Mia Lopez” or “Lopez, Mia”. First names will do.",
        max_length=LONGEST_PASTE,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 8, "spellcheck": "false"}),
    )

    def clean_names(self) -> list[Name]:
        try:
            names = read_pasted(self.cleaned_data["names"])
        except BadRoster as error:
            raise forms.ValidationError(str(error)) from error
        if not names:
            raise forms.ValidationError("Give at least one name.")
        return names


class ClassForm(StudentsForm):
    name = forms.CharField(label="Class name", max_length=80)

    field_order = ["name", "names"]

    def clean_name(self) -> str:
        if name := tidy(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError("Give the class a name.")

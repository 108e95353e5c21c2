from django import forms
from django.utils.translation import gettext_lazy


class DayForm(forms.Form):
    day = forms.DateField(
        label=gettext_lazy("The day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

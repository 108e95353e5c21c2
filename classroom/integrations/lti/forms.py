"""An administrator's settings for a platform, and a teacher's choice of class."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.integrations.addresses import may_call
from classroom.models import Platform, SchoolClassQuerySet
from classroom.models.school_accounts import LONGEST_ID
from classroom.roster.names import tidy

_AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
_HOST = re.compile(r"[a-z0-9.-]+(:\d{1,5})?")
_ADDRESSES = ("issuer", "authorization_url", "token_url", "keyset_url")


def _listed(typed: str) -> list[str]:
    return list(dict.fromkeys(typed.replace(",", " ").split()))


class PlatformForm(forms.ModelForm):  # type: ignore[type-arg]
    deployment_ids = forms.CharField(
        label=gettext_lazy("Deployment IDs"),
        help_text=gettext_lazy(
            "Put commas between several. If you do not know it, open Sumsleuth from the "
            "platform once, and then allow it here."
        ),
        max_length=20_000,
        required=False,
    )
    field_order = ["name", "issuer", "client_id", "deployment_ids"]

    class Meta:
        model = Platform
        fields = ["name", "client_id", *_ADDRESSES, "token_audience", "service_hosts"]
        labels = {
            "name": gettext_lazy("The platform’s name"),
            "issuer": gettext_lazy("Issuer"),
            "client_id": gettext_lazy("Client ID"),
            "authorization_url": gettext_lazy("Authorization URL"),
            "token_url": gettext_lazy("Access token URL"),
            "keyset_url": gettext_lazy("The platform’s keyset URL"),
            "token_audience": gettext_lazy("Token audience"),
            "service_hosts": gettext_lazy("Other hosts that Sumsleuth may call"),
        }
        help_texts = {
            "token_audience": gettext_lazy("Brightspace gives one. For others, leave it empty."),
            "service_hosts": gettext_lazy(
                "For Canvas, your school’s own, such as school.instructure.com. "
                "Put commas between several."
            ),
        }

    def __init__(self, stored: Platform | None, data: Any) -> None:
        super().__init__(data, instance=stored)
        for name, field in self.fields.items():
            if name != "name":
                field.widget.attrs.update(_AS_TYPED)
        if stored:
            allowed = stored.deployments.filter(is_allowed=True).order_by("pk")
            self.initial["deployment_ids"] = ", ".join(each.lti_id for each in allowed)
            # Everybody's id belongs to the issuer, and would name somebody else at another.
            self.fields["issuer"].disabled = True

    def clean_deployment_ids(self) -> list[str]:
        ids = _listed(self.cleaned_data["deployment_ids"])
        if any(len(each) > LONGEST_ID for each in ids):
            raise forms.ValidationError(_("That is too long for a deployment ID."))
        return ids

    def clean_service_hosts(self) -> str:
        typed = _listed(self.cleaned_data["service_hosts"].lower())
        hosts = [each.removeprefix("https://").rstrip("/").removesuffix(":443") for each in typed]
        if not all(map(_HOST.fullmatch, hosts)):
            raise forms.ValidationError(_("Type only the names of hosts, with no path."))
        return " ".join(hosts)

    def clean(self) -> None:
        said = dict(self.cleaned_data)
        issuer = said.get("issuer", "")
        issuer = issuer if may_call(issuer, issuer) else ""
        for name in _ADDRESSES:
            if name in said and not may_call(said[name], issuer):
                self.add_error(name, _("Type an address that begins with https://."))
        same = Platform.objects.filter(issuer=issuer, client_id=said.get("client_id"))
        if same.exclude(pk=self.instance.pk).exists():
            self.add_error("client_id", _("That issuer and client ID are registered already."))


class ClassForm(forms.Form):
    """With no class chosen, a new one is made."""

    name = forms.CharField(
        label=gettext_lazy("The new class’s name"), max_length=80, required=False
    )

    def __init__(self, classes: SchoolClassQuerySet, title: str, data: Any) -> None:
        super().__init__(data, initial={"name": title})
        self.fields["school_class"] = forms.ModelChoiceField(classes, required=False)
        self.classes = classes.by_name()

    def clean_name(self) -> str:
        name = tidy(self.cleaned_data["name"])
        if not name and not self.data.get("school_class"):
            raise forms.ValidationError(_("Give the class a name."))
        return name

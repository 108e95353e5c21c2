"""An administrator's settings, with one form for each kind of provider."""

import re
from typing import Any, ClassVar
from urllib.parse import urlsplit

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.integrations.addresses import may_call
from classroom.integrations.sign_in import vendors
from classroom.models import ProviderKind, SignInProvider
from classroom.models.school_accounts import LONGEST_ID

_AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
_DOMAIN = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)+")


class ProviderForm(forms.Form):
    kind: ClassVar[ProviderKind]

    client_id = forms.CharField(label=gettext_lazy("Client ID"), max_length=LONGEST_ID)
    client_secret = forms.CharField(
        label=gettext_lazy("Client secret"),
        max_length=1000,
        # It never shows what was typed, and no browser fills in the teacher's own password.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, stored: SignInProvider | None, data: Any) -> None:
        self._stored = stored if stored and stored.kind == self.kind else None
        super().__init__(data)
        for name, field in self.fields.items():
            if name != "client_secret":
                field.widget.attrs.update(_AS_TYPED)
                self.initial[name] = getattr(self._stored, name, None)
        if self._stored:
            self.fields["client_secret"].required = False
            self.fields["client_secret"].help_text = _("Leave it empty to keep the saved one.")

    def clean(self) -> None:
        if self.errors or self.cleaned_data["client_secret"]:
            return
        # Or the saved secret could be read by naming a server of one's own as the issuer.
        if self._stored and self._stored.issuer == self.provider().issuer:
            self.cleaned_data["client_secret"] = self._stored.client_secret
        else:
            self.add_error("client_secret", _("Another issuer needs its own secret."))

    def provider(self) -> SignInProvider:
        said = self.cleaned_data
        return SignInProvider(
            kind=self.kind,
            issuer=said.get("issuer", ""),
            client_id=said["client_id"],
            client_secret=said["client_secret"],
            school_claim=said.get("school_claim", ""),
            school_values=said["school_values"],
        )


class GoogleForm(ProviderForm):
    kind = ProviderKind.GOOGLE

    school_values = forms.CharField(
        label=gettext_lazy("The school’s domains"),
        help_text=gettext_lazy("What follows the @ in its accounts. Put commas between several."),
        max_length=400,
    )

    def clean_school_values(self) -> str:
        typed = self.cleaned_data["school_values"].lower().replace(",", " ").split()
        domains = [each.removeprefix("@") for each in typed]
        if not domains or not all(map(_DOMAIN.fullmatch, domains)) or "gmail.com" in domains:
            raise forms.ValidationError(_("Type the school’s own domain, such as school.example."))
        return ", ".join(domains)

    def provider(self) -> SignInProvider:
        provider = super().provider()
        provider.issuer, provider.school_claim = vendors.GOOGLE_ISSUER, "hd"
        return provider


class MicrosoftForm(ProviderForm):
    kind = ProviderKind.MICROSOFT

    school_values = forms.UUIDField(
        label=gettext_lazy("Directory (tenant) ID"),
        help_text=gettext_lazy("It is on the app’s Overview page."),
        error_messages={"invalid": gettext_lazy("Type the ID of the school’s own tenant.")},
    )

    def clean_school_values(self) -> str:
        tenant = str(self.cleaned_data["school_values"])
        if tenant == vendors.MICROSOFT_PERSONAL_TENANT:
            raise forms.ValidationError(_("Type the ID of the school’s own tenant."))
        return tenant

    def provider(self) -> SignInProvider:
        provider = super().provider()
        provider.issuer = vendors.MICROSOFT_ISSUER.format(tenant=provider.school_values)
        provider.school_claim = "tid"
        return provider


class OtherForm(ProviderForm):
    kind = ProviderKind.OTHER
    field_order = ["issuer"]

    issuer = forms.CharField(
        label=gettext_lazy("Issuer"),
        help_text=gettext_lazy("The provider’s address, such as https://login.school.example."),
        max_length=LONGEST_ID,
    )
    school_claim = forms.CharField(
        label=gettext_lazy("The claim that names the school"),
        help_text=gettext_lazy("Its name in the ID token, such as tenant_id."),
        max_length=100,
        required=False,
    )
    school_values = forms.CharField(
        label=gettext_lazy("Its value for this school"),
        help_text=gettext_lazy("Put commas between several."),
        max_length=500,
        required=False,
    )
    is_schools_own = forms.BooleanField(
        label=gettext_lazy("No claim is needed, because this issuer has only our own accounts"),
        required=False,
    )

    def __init__(self, stored: SignInProvider | None, data: Any) -> None:
        super().__init__(stored, data)
        self.initial["is_schools_own"] = self._stored and not self._stored.school_claim

    def clean_issuer(self) -> str:
        issuer: str = self.cleaned_data["issuer"].removesuffix("/.well-known/openid-configuration")
        if not may_call(issuer, issuer) or set(issuer) & set("?#"):
            raise forms.ValidationError(_("Type an address that begins with https://."))
        ready = (vendors.GOOGLE_ISSUER, vendors.MICROSOFT_ISSUER)
        if urlsplit(issuer).hostname in [urlsplit(each).hostname for each in ready]:
            raise forms.ValidationError(_("Go back, and choose Google or Microsoft."))
        return issuer

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        provider = self.provider()
        given = [provider.school_claim, provider.allowed_values]
        if not all(given) and (any(given) or not self.cleaned_data["is_schools_own"]):
            self.add_error("school_values", _("Give both the claim and its value, or tick below."))


FORMS: dict[str, type[ProviderForm]] = {
    each.kind: each for each in (GoogleForm, MicrosoftForm, OtherForm)
}

"""What differs between Google, Microsoft and any other provider."""

from classroom.models import ProviderKind, SignInProvider

GOOGLE_ISSUER = "https://accounts.google.com"
# One tenant's own. The shared ones have a template for an issuer, and let in every tenant.
MICROSOFT_ISSUER = "https://login.microsoftonline.com/{tenant}/v2.0"
MICROSOFT_PERSONAL_TENANT = "9188040d-6c67-4c5b-b112-36a304b66dad"
# Asking for a `max_age` makes a provider say when the password was typed. It is not 0, because
# Microsoft shortens its tokens' lives to it.
MAX_AGE_SECONDS = 600


def request_options(provider: SignInProvider) -> dict[str, str]:
    """None lets a provider pass on, unasked, whoever used the device before."""
    if provider.kind == ProviderKind.GOOGLE:
        # Google cannot be made to ask for a password, and refuses no account because of `hd`.
        domains = provider.allowed_values
        hint = domains[0] if len(domains) == 1 else "*"
        return {"scope": "openid email", "prompt": "select_account", "hd": hint}
    return {"scope": "openid profile", "prompt": "login", "max_age": str(MAX_AGE_SECONDS)}


def issuer_spellings(provider: SignInProvider) -> list[str]:
    if provider.kind == ProviderKind.GOOGLE:
        return [provider.issuer, provider.issuer.partition("://")[2]]
    return [provider.issuer]

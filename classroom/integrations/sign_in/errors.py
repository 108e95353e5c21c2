from django.utils.translation import gettext as _

from classroom.common.errors import CannotDo


class SignInFailed(CannotDo):
    """The message is for anybody. The detail is for an administrator's test."""

    def __init__(self, message: str, detail: str = "") -> None:
        super().__init__(message)
        self.detail = detail


def not_trusted(detail: str) -> SignInFailed:
    return SignInFailed(_("The answer from the school’s sign-in could not be trusted."), detail)

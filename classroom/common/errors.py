from django.http import Http404
from django.utils.translation import gettext as _


class CannotDo(Exception):
    """An action that was refused and changed nothing. Its message is for the person who asked."""


class Gone(CannotDo, Http404):
    """Erased or moved while the action waited its turn. If no view says so, it is a 404."""

    def __init__(self) -> None:
        super().__init__(_("Somebody has just erased or moved that, so nothing was changed."))

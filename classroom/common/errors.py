from django.http import Http404
from django.utils.translation import gettext as _


class CannotDo(Exception):
    """An action that was refused and changed nothing. Its message is for the person who asked."""


class Gone(CannotDo, Http404):
    """Erased or moved while the action waited its turn. If no view says so, it is a 404."""

    def __init__(self) -> None:
        super().__init__(_("Somebody has just erased or moved that, so nothing was changed."))


class Archived(CannotDo):
    """If no view says so, the teacher is taken to the class's page, which can bring it back."""

    def __init__(self, class_id: int) -> None:
        super().__init__(_("That class is archived, so nothing was changed."))
        self.class_id = class_id

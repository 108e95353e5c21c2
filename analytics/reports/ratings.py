"""A level in a teacher's words, with the one figure that goes with them."""

from dataclasses import dataclass

from analytics.learning.skills import ACCURACY_BARS, Level, Status, percent
from games.engine.phrases import Words, phrase

_HELP_BELOW = percent(ACCURACY_BARS.needs_help)
_SECURE_FROM = percent(ACCURACY_BARS.secure)


@dataclass(frozen=True, eq=False)
class Rating:
    # For the style sheet.
    key: str
    label: Words
    # A shape, so that nothing depends on color. None has two meanings.
    symbol: str = ""
    # The least and the greatest figure that it is shown with. None if it has no figure.
    figures: tuple[int, int] | None = None


SECURE = Rating("SECURE", Status.SECURE.label, "●", (_SECURE_FROM, 99))
# Short of secure only for want of answers, so it must not look worse than a lower figure.
PROBABLY_SECURE = Rating("ALMOST", phrase("probably secure"), "◕", (_SECURE_FROM, 99))
NEARLY = Rating("NEARLY", Status.NEARLY.label, "◐", (_HELP_BELOW, _SECURE_FROM - 1))
NEEDS_HELP = Rating("NEEDS_HELP", Status.NEEDS_HELP.label, "▲", (1, _HELP_BELOW - 1))
UNKNOWN = Rating("UNKNOWN", phrase("too early to say"))
WITH_FIGURES = (SECURE, PROBABLY_SECURE, NEARLY, NEEDS_HELP)

_OF_SKILLS = {Status.SECURE: SECURE, Status.NEARLY: NEARLY, Status.NEEDS_HELP: NEEDS_HELP}
# These have bars of their own, so their figures would mislead beside the others.
_OF_CHOICES = {
    Status.SECURE: Rating("CHOICE", phrase("often")),
    Status.NEARLY: Rating("CHOICE", phrase("sometimes")),
    Status.NEEDS_HELP: Rating("SELDOM", phrase("seldom")),
}


def rating_of(level: Level) -> Rating:
    if level.skill.is_choice:
        return _OF_CHOICES.get(level.status, UNKNOWN)
    if level.status == Status.NEARLY and level.estimate >= ACCURACY_BARS.secure:
        return PROBABLY_SECURE
    return _OF_SKILLS.get(level.status, UNKNOWN)


def figure_of(level: Level) -> str:
    """Empty if its rating has none. Rounding never carries it over a bar."""
    figures = rating_of(level).figures
    if figures is None:
        return ""
    least, greatest = figures
    return f"{min(max(percent(level.estimate), least), greatest)}%"

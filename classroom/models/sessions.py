from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from classroom.models import codes
from classroom.models.classes import SchoolClass
from games.engine.api import MAX_SEATS, AnyGame
from games.engine.catalog import GAMES
from games.models import ComputerLevel

WARNING_SECONDS = 180
# A lesson that is still paused this long after its bell was due has been left, and closes.
PAUSE_PAST_BELL = timedelta(minutes=5)
# A session is open from its start to its end, except while it is suspended.
_IS_OPEN = models.Q(ended_at=None, suspended_at=None)


class SeatingMethod(models.TextChoices):
    RANDOM = "random", gettext_lazy("At random")
    SIMILAR = "similar", gettext_lazy("Similar levels together")
    MIXED = "mixed", gettext_lazy("Mixed levels")
    PLAN = "plan", gettext_lazy("By my seating plan")


class AtBell(models.TextChoices):
    END = "end", gettext_lazy("End the games, with standings")
    SUSPEND = "suspend", gettext_lazy("Keep the games for another day")


class Tournament(models.TextChoices):
    PLAYING = "playing"
    # It is over, and the projector shows the first three places.
    PODIUM = "podium"


class SessionQuerySet(models.QuerySet["ClassSession"]):
    def open(self) -> "SessionQuerySet":
        return self.filter(_IS_OPEN)

    def lessons(self) -> "SessionQuerySet":
        return self.filter(is_home_practice=False)


class ClassSession(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="sessions")
    join_code = models.CharField(max_length=16)
    # Not a lesson, but one day's work outside lessons, which each student does alone.
    is_home_practice = models.BooleanField(default=False)

    # The set-up, which the next lesson can repeat. The game is what the next tables will play.
    game = models.CharField(max_length=20)
    options = models.JSONField()
    # Only for suggesting a preset.
    age = models.PositiveSmallIntegerField(null=True)
    minutes = models.PositiveSmallIntegerField(null=True)
    at_bell = models.CharField(max_length=10, choices=AtBell, default=AtBell.END)
    table_size = models.PositiveSmallIntegerField(default=MAX_SEATS)
    seating = models.CharField(max_length=10, choices=SeatingMethod, default=SeatingMethod.RANDOM)
    # As lessons.seating.plans writes it.
    plan = models.JSONField(default=list)
    turn_seconds = models.PositiveSmallIntegerField(null=True)
    # Latecomers and finished tables get a game without the teacher.
    seats_itself = models.BooleanField(default=True)
    shows_standings = models.BooleanField(default=False)
    # For a computer player that fills a seat.
    computer_level = models.CharField(
        max_length=10, choices=ComputerLevel, default=ComputerLevel.MEDIUM
    )
    # One for each aid in lessons/aids.py.
    allows_side_guesses = models.BooleanField(default=True)
    allows_hints = models.BooleanField(default=False)
    allows_chart = models.BooleanField(default=True)
    allows_solo_games = models.BooleanField(default=True)

    # Empty while there is neither a tournament nor its podium.
    tournament = models.CharField(max_length=10, choices=Tournament, blank=True)
    tournament_round = models.PositiveSmallIntegerField(default=0)
    # Null unless the class is playing the computer. It grows with each step of that game.
    class_game_step = models.PositiveIntegerField(null=True)

    # Grows whenever a student's place may have changed, so that sockets know to look again.
    revision = models.PositiveIntegerField(default=0)
    is_locked = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    first_seated_at = models.DateTimeField(null=True)
    bell_at = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    suspended_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    objects = SessionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["join_code"], condition=_IS_OPEN, name="open_join_code"
            ),
            models.UniqueConstraint(
                fields=["school_class"], condition=_IS_OPEN, name="one_open_session"
            ),
        ]

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def spaced_join_code(self) -> str:
        return codes.spaced(self.join_code)

    @property
    def closed_at(self) -> datetime | None:
        return self.suspended_at or self.ended_at

    @property
    def is_suspended(self) -> bool:
        return self.suspended_at is not None and self.ended_at is None

    @property
    def seconds_to_bell(self) -> float | None:
        if self.bell_at is None or self.closed_at is not None:
            return None
        return max((self.bell_at - (self.paused_at or timezone.now())).total_seconds(), 0)

    @property
    def closes_at(self) -> datetime | None:
        if self.bell_at is None or self.closed_at is not None:
            return None
        return self.bell_at + PAUSE_PAST_BELL if self.paused_at else self.bell_at

    @property
    def can_keep_bell(self) -> bool:
        return self.bell_at is not None and self.bell_at > timezone.now()

    @property
    def is_near_bell(self) -> bool:
        seconds = self.seconds_to_bell
        return seconds is not None and seconds <= WARNING_SECONDS

    @property
    def plans_own_games(self) -> bool:
        return self.seating == SeatingMethod.PLAN and any(table["game"] for table in self.plan)

    @property
    def is_in_tournament(self) -> bool:
        return self.tournament == Tournament.PLAYING

    @property
    def offers_tables(self) -> bool:
        """Whether a student who waits gets a table without the teacher."""
        is_under_way = self.first_seated_at is not None and self.closed_at is None
        is_led = self.is_in_tournament or self.class_game_step is not None
        return self.seats_itself and is_under_way and not is_led and not self.is_near_bell

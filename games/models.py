"""Tables and their moves. These know seat numbers, never people."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.api import AnyGame, Needs
from games.engine.catalog import GAMES
from games.engine.history import Entry


class ComputerLevel(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    EXPERT = "expert", _("Expert")


class Table(models.Model):
    game = models.CharField(max_length=20)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField()
    seat_count = models.PositiveSmallIntegerField()
    first_shuffle = models.JSONField()
    computer_level = models.CharField(
        max_length=10, choices=ComputerLevel, default=ComputerLevel.MEDIUM
    )
    created_at = models.DateTimeField(default=timezone.now)

    # These change between moves. Each change raises `revision`, and a move is stored only under
    # the revision at which it was allowed.
    computer_seats = models.JSONField(default=list)
    # Each seat's time for a move, or null for no limit.
    turn_seconds = models.JSONField()
    # In a game with a topic, each seat's `Needs`, until it ends.
    needs = models.JSONField(default=list)
    paused_at = models.DateTimeField(null=True)
    # The aids, such as a hint, that the player to move has had in this turn.
    aids = models.JSONField(default=list)
    revision = models.PositiveIntegerField(default=0)

    # The rest follows from the moves and is written with each, to spare readers a replay.
    version = models.PositiveIntegerField()
    setting_up = models.BooleanField()
    waiting_for = models.JSONField()
    waiting_since = models.DateTimeField()
    pieces_left = models.JSONField()
    timeouts_in_a_row = models.PositiveSmallIntegerField()
    # A team's `TeamScore`, and for each seat the seconds that were left when it last moved.
    team_score = models.JSONField(default=list)
    clock_at_moves = models.JSONField(default=list)
    # When a computer player is to move, or a turn's or a team's time is up. Any web process may
    # act on it.
    due_at = models.DateTimeField(null=True, db_index=True)
    ended_at = models.DateTimeField(null=True)
    ended_early = models.BooleanField()
    # Each seat's place; empty until the game ends.
    standings = models.JSONField()

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def is_team(self) -> bool:
        return self.rules.team_play is not None

    @property
    def needs_by_seat(self) -> list[Needs]:
        return [Needs(*each) for each in self.needs]


class MadeBy(models.TextChoices):
    STUDENT = "student", _("Student")
    COMPUTER = "computer", _("Computer")
    TIMEOUT = "timeout", _("Timeout")
    TEACHER = "teacher", _("Teacher")


class Move(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="moves", db_index=False)
    # Counts from 1, set-up included.
    number = models.PositiveIntegerField()
    # Null for a move that belongs to no seat, such as ending the game early.
    seat = models.PositiveSmallIntegerField(null=True)
    body = models.JSONField()
    # The shuffle that followed this move, if it called for one.
    shuffle = models.JSONField(null=True)
    made_by = models.CharField(max_length=10, choices=MadeBy)
    # The names of the aids, such as hints, that the player had.
    aids = models.JSONField(default=list)
    request_id = models.CharField(max_length=64)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_move_per_number"),
            models.UniqueConstraint(
                fields=["table", "seat", "request_id"], name="one_move_per_request"
            ),
        ]
        # Boards look for these every second.
        indexes = [
            models.Index(fields=["table"], condition=models.Q(made_by="timeout"), name="timeouts")
        ]

    @property
    def entry(self) -> Entry:
        return Entry(self.seat, self.body, self.shuffle)

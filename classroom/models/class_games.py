from django.db import models

from classroom.models.sessions import ClassSession
from games.engine.api import AnyGame
from games.engine.catalog import GAMES
from games.engine.history import Entry, History


class Stage(models.TextChoices):
    # Students answer in private.
    THINKING = "thinking"
    # The answers are shown without names, and the class argues.
    SPREAD = "spread"
    # The referee's verdicts are shown.
    REVEALED = "revealed"
    # The class's choice has been played, and the next question has not been asked.
    PLAYED = "played"


class ClassGame(models.Model):
    """The whole class against the computer, on the projector. The class shares one seat."""

    class_session = models.ForeignKey(ClassSession, models.CASCADE, related_name="class_games")
    game = models.CharField(max_length=20)
    options = models.JSONField()
    first_shuffle = models.JSONField(null=True)
    # The fields of an `Entry` for each move. They are nobody's own work, but students' votes are.
    entries = models.JSONField(default=list)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PLAYED)
    # For the present question: each answer that the teacher entered, as a `move` and its `hands`.
    suggestions = models.JSONField(default=list)

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def history(self) -> History:
        entries = [Entry(**each) for each in self.entries]
        seats = self.rules.fewest_seats
        return History(self.rules, self.options, seats, self.first_shuffle, entries)

    @property
    def occasion(self) -> str:
        """Names the present question in the log of exercises."""
        return f"{self.pk}:{len(self.entries)}"

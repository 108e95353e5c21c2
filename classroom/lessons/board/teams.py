"""The latest round of a class's teams, as the whole room may see it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from classroom.lessons.board.overview import TableSummary
from games.clocks import seconds_until
from games.engine.api import TeamScore
from games.engine.catalog import GAMES


class ProjectedTeam(NamedTuple):
    element_id: str
    number: int
    names: list[str]
    codes: int
    points: int
    guesses: int
    # None unless the teacher wants teams ranked.
    place: int | None


@dataclass(frozen=True)
class ClassRound:
    teams: list[TableSummary]

    @classmethod
    def among(cls, tables: list[TableSummary]) -> "ClassRound | None":
        """None once the class has gone on to another game."""
        latest = max((table.round or 0 for table in tables), default=0)
        teams = sorted((each for each in tables if each.round == latest), key=_number)
        is_over = all(team.has_ended for team in teams)
        if not teams or (is_over and max(table.id for table in tables) > teams[-1].id):
            return None
        return cls(teams)

    @property
    def is_over(self) -> bool:
        return all(team.has_ended for team in self.teams)

    @property
    def clock(self) -> tuple[datetime | None, datetime | None]:
        """When it is due to end, and since when it has been paused."""
        turns = (team.turn for team in self.teams if not team.has_ended)
        return next(((turn.due_at, turn.paused_at) for turn in turns), (None, None))

    @property
    def seconds_left(self) -> float:
        return seconds_until(*self.clock)

    @property
    def total(self) -> TeamScore:
        return TeamScore(*map(sum, zip(*map(_score, self.teams), strict=True)))

    @property
    def goal(self) -> int:
        hoped_for = sum(
            team_play.goal(team.options, len(team.holders) - team.holders.count(None))
            for team in self.teams
            if (team_play := GAMES[team.game].team_play)
        )
        return max(round(hoped_for), 1)

    def projected(self, *, is_ranked: bool) -> list[ProjectedTeam]:
        """A team of one is a child, and children are never ranked."""
        points = [_score(team).points for team in self.teams if _has_company(team)]
        shown = [
            ProjectedTeam(
                team.element_id,
                team.number,
                [name for name in team.names if name],
                *_score(team)[:3],
                place=1 + sum(other > _score(team).points for other in points)
                if is_ranked and _has_company(team)
                else None,
            )
            for team in self.teams
        ]
        return sorted(shown, key=lambda team: team.place or len(shown) + 1)


def _has_company(team: TableSummary) -> bool:
    return len(team.holders) - team.holders.count(None) > 1


def _score(team: TableSummary) -> TeamScore:
    assert team.turn.team_score is not None
    return team.turn.team_score


def _number(table: TableSummary) -> int:
    return table.number

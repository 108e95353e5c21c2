"""A student's side guesses, hints and puzzles, through the routes that the play page calls."""

import json

from django.urls import reverse

from analytics.practice.exercises import puzzle_in
from classroom.models import Exercise
from tests.support.games import then
from tests.support.room import Room, soup, words
from tests.support.school import set_table, store_moves


class Seats:
    """A table in a lesson, and the devices of those who sit at it."""

    def __init__(self, session, history):
        self.devices = Room(session).arrive(Room(session).students[: history.seats + 1])
        self.table = set_table(session, history)
        self.history = history
        store_moves(self.table, history.entries)

    def move(self, *moves):
        made = len(self.history.entries)
        self.history = then(self.history, *moves)
        store_moves(self.table, self.history.entries[made:])

    def post(self, seat, route, **fields):
        seen = {"table": self.table.pk, "version": self.table.version}
        return self.devices[seat].post(reverse(route), seen | fields).json()

    def side_guess(self, seat, move, **fields):
        return self.post(seat, "side-guess", move=json.dumps(move), **fields)

    def hints(self, seat, step=3, **fields):
        answer = self.post(seat, "hint", step=step, **fields)
        return answer.get("hints", answer)


class Practice:
    """The puzzle on one device."""

    def __init__(self, device):
        self.device = device

    def _take(self, response):
        if response.status_code != 200:
            return response.json()["message"]
        self.page = soup(response)
        self.board = json.loads(self.page.select_one("#activity-message").text)
        self.exercise = Exercise.objects.get(pk=self.board["table"].removeprefix("puzzle-"))
        return None

    def open(self, route="practice", **fields):
        """This and `answer` give the reason for a refusal, or None."""
        return self._take(self.device.post(reverse(route), fields))

    def answer(self, move=None, **fields):
        url = reverse("practice-answer", args=[self.exercise.pk])
        return self._take(self.device.post(url, {"move": json.dumps(move), **fields}))

    def solution(self):
        kind, puzzle = puzzle_in(self.exercise)
        return kind.solve(puzzle, kind.view_of(puzzle))[0]

    @property
    def verdict(self):
        return words(self.page.select_one("#puzzle-verdict"))

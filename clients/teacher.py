"""A teacher, over real HTTP."""

from typing import Any

from bs4 import Tag

from clients.pages import Visitor, one
from clients.waiting import wait_until

PASSWORD = "chalk and protractor"
# The fields of the topic's page for a game of teams that outlasts any benchmark.
TEAM_LESSON = {"grade": "4", "topic": "times_tables", "table_size": "4", "game_minutes": "30"}
# A report's numbers: by student, then by measure and outcome.
Numbers = dict[str, dict[tuple[str, str], int]]


class Teacher(Visitor):
    def make_account(self, link: str, username: str = "teacher") -> None:
        self.submit(link, {"username": username, "password1": PASSWORD, "password2": PASSWORD})

    def make_class(self, names: list[str]) -> dict[str, str]:
        """Each student's login code, by their name."""
        fields = {"name": "Room 12", "repeats_name": "on", "names": "\n".join(names)}
        self.class_url = self.submit("/teach/", fields).url.path
        cards = self.page(f"{self.class_url}cards/").select("[data-student]")
        self.login_codes = {one(card, "bdi").text: one(card, "code").text for card in cards}
        return self.login_codes

    def start_session(self, game: str, options: dict[str, str] | None = None) -> str:
        """The join code."""
        self.session_url = self.submit(f"{self.class_url}play/{game}/", options or {}).url.path
        return one(self.page(self.session_url), ".join-code").text

    def press(self, button: str) -> None:
        self.submit(f"{self.session_url}{button}/", {}, page=self.session_url)

    def seat_students(self) -> None:
        self.press("seat")

    def end_session(self) -> None:
        self.press("end")

    def alerts(self) -> list[tuple[str, str]]:
        """The kind and the name of each alert on the live board."""
        shown = self.page(f"{self.session_url}room/").select("[data-alert]")
        return [(str(alert["data-alert"]), one(alert, "bdi").text) for alert in shown]

    def records(self) -> list[Any]:
        links = self.page(f"{self.session_url}games/").select("a[href$='/record/']")
        return [self.http.get(str(link["href"])).json() for link in links]

    def unreviewed_moves(self) -> int:
        analysis = one(self.page(f"{self.session_url}report/"), "#analysis")
        return int(str(analysis["data-unreviewed"]))

    def wait_for_analysis(self) -> None:
        wait_until(lambda: self.unreviewed_moves() == 0, "the worker to catch up")

    def report(self) -> Numbers:
        return report_numbers(self.page(f"{self.session_url}report/"))


def report_numbers(page: Tag) -> Numbers:
    report: Numbers = {}
    for row in page.select("tr[data-student]"):
        numbers = report.setdefault(one(row, "bdi").text, {})
        for cell in row.select("[data-measure]"):
            for tag in cell.select("[data-outcome]"):
                key = str(cell["data-measure"]), str(tag["data-outcome"])
                numbers[key] = int(one(tag, "b").text)
    return report

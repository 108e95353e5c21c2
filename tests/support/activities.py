"""A student's activities, as their page would fetch them."""

import json

from tests.support.room import soup, words


class Activity:
    """One step, on one device."""

    def __init__(self, device, response):
        assert response.status_code == 200, response.text
        self.device = device
        self.html = response.text
        self.page = soup(response)
        self.board = json.loads(self.page.select_one("#activity-message").text)

    @classmethod
    def open(cls, device, url):
        return cls(device, device.get(url))

    def says(self, selector="[data-part=top]"):
        return " ".join(words(each) for each in self.page.select(selector))

    def follow(self, text):
        link = next(each for each in self.page.select("a[href]") if text in words(each))
        return Activity.open(self.device, link["href"])

    def press(self, text):
        button = next(each for each in self.page.select("form button") if text in words(each))
        url = button.find_parent("form")["action"]
        return Activity(self.device, self.device.post(url, {button["name"]: button["value"]}))

    def send(self, move):
        form = self.page.select_one("[data-part=answer]")
        fields = {each["name"]: each["value"] for each in form.select("input")}
        return self.device.post(form["action"], fields | {"move": json.dumps(move)})

    def move(self, *moves):
        step = self
        for move in moves:
            step = Activity(self.device, step.send(move))
        return step

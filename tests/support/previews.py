"""The preview of a class list."""

from bs4 import BeautifulSoup


class Preview:
    """The page, and what a browser would send from it."""

    def __init__(self, client, response):
        self.client = client
        self.page = BeautifulSoup(response.text, "html.parser")
        self.form = self.page.select_one("main form")

    def listed(self, section):
        return [name.text for name in self.page.select(f"#{section} .tick > bdi")]

    def fields(self):
        inputs = self.form.select("input[type=hidden], input:not([type]), [type=radio][checked]")
        fields = {each["name"]: each.get("value", "") for each in inputs}
        for select in self.form.select("select"):
            chosen = select.select_one("[selected]") or select.option
            fields[select["name"]] = chosen["value"]
        return fields | {
            "ticked": [box["value"] for box in self.form.select("[name=ticked][checked]")]
        }

    def send(self, **changed):
        return self.client.post(self.form["action"], self.fields() | changed, follow=True)

    def answer(self, **changed):
        return Preview(self.client, self.send(**changed))

    def save(self, **changed):
        return self.send(save="", **changed)

"""A teacher in real Chromium, who acts only by clicking and typing."""

from playwright.sync_api import expect

from clients.teacher import PASSWORD


class TeacherPage:
    def __init__(self, page):
        self.page = page

    def make_account(self, link, username="Ms.Rivera"):
        self.page.goto(link)
        self.page.get_by_label("Username").fill(username)
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
        self.page.get_by_label("Password again").fill(PASSWORD)
        self.page.get_by_role("button", name="Make my account").click()

    def make_class(self, names):
        self.page.get_by_label("Class name").fill("Room 12")
        self.page.get_by_label("Students").fill("\n".join(names))
        self.page.get_by_role("button", name="Make the class").click()
        cards_link, save = (
            self.page.get_by_role("link", name="Login cards"),
            self.page.locator("#save"),
        )
        expect(cards_link.or_(save)).to_be_visible()
        if save.is_visible():
            save.click()
        cards_link.click()
        cards = self.page.locator("[data-student]")
        expect(cards).to_have_count(len(names))
        codes = {
            card.locator("bdi").inner_text(): card.locator("code").inner_text()
            for card in cards.all()
        }
        self.page.get_by_role("link", name="Room 12").click()
        return codes

    def start_session(self, game, options):
        self.page.get_by_role("link", name=game).click()
        self.page.get_by_label("My own options").check()
        self.page.get_by_text("Seating, turn timer and the bell").click()
        self.page.get_by_text("Hints, side guesses and computer players").click()
        self.set_options(options)
        self.page.get_by_role("button", name="Start the class session").click()
        return self.page.locator(".join-code").inner_text()

    def set_options(self, options):
        for label, value in options.items():
            field = self.page.get_by_label(label, exact=True)
            if value is True:
                field.check()
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(value)

    def seat(self, students):
        self.page.get_by_role("button", name=f"Seat {students} student").click()

    def press(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=name, exact=True).click()

    def watch(self, table_number):
        self.page.locator("#tables").get_by_role("link", name=f"Table {table_number}").click()

    def alert(self, kind):
        return self.page.locator(f"[data-alert={kind}]")

    def open_finished_report(self):
        self.page.get_by_role("link", name="Report").click()
        expect(self.page.locator("#analysis")).to_have_text("Every move so far has been analyzed.")

    def _row_of_counts(self, name):
        counts = self.page.locator("details", has_text="in plain counts").first
        if counts.get_attribute("open") is None:
            counts.locator("summary").click()
        return counts.locator("tr[data-student]", has=self.page.get_by_text(name, exact=True))

    def cell(self, name, measure):
        return self._row_of_counts(name).locator(f"[data-measure={measure}]")

    def numbers(self, name):
        row = self._row_of_counts(name)
        return {
            (cell.get_attribute("data-measure"), tag.get_attribute("data-outcome")): int(
                tag.locator("b").inner_text()
            )
            for cell in row.locator("[data-measure]").all()
            for tag in cell.locator("[data-outcome]").all()
        }

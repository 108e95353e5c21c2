"""A teacher and students in real Chromium. They act only by clicking and typing."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from bench.teacher import PASSWORD

CHROMEBOOK = {"width": 1366, "height": 768}
TABLET = {"width": 768, "height": 1024}
PHONE = {"width": 360, "height": 740}
REPORT_CSP_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`))"""

# A link inside a sentence may be smaller, and a box to tick has its label to tap.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, input, select")]
    .filter((each) => each.checkVisibility() && !each.matches(":disabled, [aria-disabled=true]"))
    .filter((each) => !each.matches("p a") || getComputedStyle(each).display !== "inline")
    .map((each) => each.closest("label") ?? each)
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML)"""


class Devices:
    def __init__(self, browser, server):
        self._browser = browser
        self.server = server
        self.problems = []

    def new_page(self, size):
        # Playwright waits for a piece to stop moving before it taps it.
        context = self._browser.new_context(
            viewport=size, base_url=self.server.url, reduced_motion="reduce"
        )
        context.on("weberror", lambda error: self.problems.append(str(error.error)))
        context.on("console", self._note_error)
        context.on("request", self._note_other_origin)
        context.add_init_script(REPORT_CSP_VIOLATIONS)
        context.on("dialog", lambda dialog: dialog.accept())
        return context.new_page()

    def open_lesson(self, names, game, options):
        teacher = TeacherPage(self.new_page(CHROMEBOOK))
        teacher.make_account(self.server.first_account_link)
        self.codes = teacher.make_class(names)
        self.join_code = teacher.start_session(game, options)
        return teacher

    def arrive(self, name, size=PHONE, prepare=None):
        """A student who has come in by card, on a new device."""
        student = StudentPage(self.new_page(size), name)
        if prepare:
            prepare(student.page)
        student.join(self.join_code.lower(), self.codes[name])
        return student

    def start_lesson(self, names, game, options, absent=(), prepare=None):
        """The teacher, and the seated students by seat."""
        teacher = self.open_lesson([*names, *absent], game, options)
        sizes = zip(names, [PHONE, CHROMEBOOK, TABLET, PHONE], strict=False)
        students = [self.arrive(name, size, prepare) for name, size in sizes]
        teacher.seat(len(names))
        return teacher, sorted(students, key=lambda student: student.message()["seat"])

    def _note_other_origin(self, request):
        # A page may be opened at any of the server's addresses, but must keep to that one.
        if request.is_navigation_request():
            is_ours = urlsplit(request.url).port == urlsplit(self.server.url).port
        else:
            is_ours = urlsplit(request.url).netloc == urlsplit(request.frame.url).netloc
        if not is_ours:
            self.problems.append(f"A request to another origin: {request.url}")

    def _note_error(self, message):
        # Tests that cut the connection expect the browser to say so.
        signs = ("WebSocket connection", "net::ERR_", "401 (Unauthorized)")
        is_network = any(sign in message.text for sign in signs)
        if message.type == "error" and not is_network:
            self.problems.append(message.text)


class TeacherPage:
    def __init__(self, page):
        self.page = page

    def make_account(self, link):
        self.page.goto(link)
        self.page.get_by_label("Username").fill("Ms.Rivera")
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
        self.page.get_by_label("Password again").fill(PASSWORD)
        self.page.get_by_role("button", name="Make my account").click()

    def make_class(self, names):
        self.page.get_by_label("Class name").fill("Room 12")
        self.page.get_by_label("Students").fill("\n".join(names))
        self.page.get_by_role("button", name="Make the class").click()
        self.page.get_by_role("link", name="Login cards").click()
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

    def cell(self, name, measure):
        row = self.page.locator("tr[data-student]", has=self.page.get_by_text(name, exact=True))
        return row.locator(f"[data-measure={measure}]")

    def numbers(self, name):
        row = self.page.locator("tr[data-student]", has=self.page.get_by_text(name, exact=True))
        return {
            (cell.get_attribute("data-measure"), tag.get_attribute("data-outcome")): int(
                tag.locator("b").inner_text()
            )
            for cell in row.locator("[data-measure]").all()
            for tag in cell.locator("[data-outcome]").all()
        }


class StudentPage:
    def __init__(self, page, name):
        self.page = page
        self.name = name

    def join(self, join_code, login_code):
        self.type_first_code(join_code)
        self.page.get_by_label("Now type your own code").fill(login_code)
        self.page.get_by_role("button", name="Let’s play").click()
        expect(self.part("lobby-text")).not_to_have_text("Connecting…")

    def type_first_code(self, code):
        self.page.goto("/")
        self.page.get_by_label("Type the code from your card").fill(code)
        self.page.get_by_role("button", name="Next").click()

    def knock(self, join_code):
        self.type_first_code(join_code)
        self.page.get_by_label("Type your first name").fill(self.name)
        self.page.get_by_role("button", name="Ask to come in").click()
        expect(self.page.get_by_text("Your teacher will let you in")).to_be_visible()

    def part(self, name):
        return self.page.locator(f"[data-part={name}]")

    def message(self):
        """What the board is showing."""
        return self.page.locator(".board").evaluate("board => board.message")

    def position(self):
        """The same, without the clocks and counters that change by themselves."""
        message = self.message()
        return {key: message[key] for key in ("table", "seat", "version", "view")}

    def wait_for_version(self, version):
        self.page.locator(f".board[data-version='{version}']").wait_for()

    def move(self, move):
        """Make a move and wait for its answer."""
        message = self.message()
        self.tap(move)
        self.page.locator(f".board:not([data-version='{message['version']}'])").wait_for()
        expect(self.part("table")).to_have_attribute("aria-busy", "false")

    def tap(self, move):
        for control in self.controls(move):
            control.click()

    def controls(self, move):
        """What to tap for a move, in order. Each may appear only after the one before."""
        if "colors" in move:
            yield from self._code_controls(move)
        elif move["do"] in ("play", "match"):
            for term in move.get("cards", [move.get("card")]):
                card = "±" if term in ("+", "-") else term
                yield self.part("hand").locator(f"[data-card='{card}'][aria-pressed=false]").first
                if term == "+":
                    yield self.part("equation").get_by_role("button").last
            yield self.part(move["do"])
        else:
            yield from self._tile_controls(move)

    def _code_controls(self, move):
        message = self.message()
        if len(message["view"]["to_guess"]) > 1:
            name = message["players"][move["target"]]
            yield self.part("targets").get_by_role("button", name=name, exact=True)
        for color in move["colors"]:
            yield self.part("palette").get_by_role("button", name=color)
        yield self.part("send-code")

    def _tile_controls(self, move):
        match move["do"]:
            case "draw":
                yield self.page.get_by_role("button", name=f"Draw {move['color']}")
            case "guess":
                row = self.page.locator(f"[data-seat='{move['target']}']")
                yield row.locator("button.tile").nth(move["position"])
                value = "dash" if move["value"] == "-" else str(move["value"])
                yield self.part("values").get_by_role("button", name=value, exact=True)
                yield self.part("call")
            case "place":
                yield self.page.get_by_label(f"Put it at place {move['position'] + 1}", exact=True)
            case "reveal":
                yield self.page.locator(".me button.tile").nth(move["position"])
                yield self.part("reveal")
            case "arrange":
                yield self.part("ready")
            case "stop":
                yield self.part("stop")

    def small_targets(self):
        return self.page.evaluate(SMALL_TARGETS)

    def scrolls_down(self):
        return self.page.locator("html").evaluate("page => page.scrollHeight > page.clientHeight")

    def scrolls_sideways(self):
        return self.page.locator("html").evaluate("page => page.scrollWidth > page.clientWidth")


def turns(students):
    """Each student whose turn it is, with what they see, until the game ends."""
    message = students[0].message()
    while message["standings"] is None:
        student = students[message["waiting_for"][0]]
        student.wait_for_version(message["version"])
        yield student, student.message()
        message = student.message()

"""A student in real Chromium, who acts only by tapping and typing."""

import json

from playwright.sync_api import expect

# A link inside a sentence may be smaller, and a box to tick has its label to tap.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, input, select")]
    .filter((each) => each.checkVisibility() && !each.matches(":disabled, [aria-disabled=true]"))
    .filter((each) => !each.matches("p a") || getComputedStyle(each).display !== "inline")
    .map((each) => (each.type === "checkbox" && each.labels[0]) || (each.closest("label") ?? each))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML)"""


class StudentPage:
    def __init__(self, page, name):
        self.page = page
        self.name = name

    def join(self, join_code, login_code):
        self.type_first_code(join_code)
        self.page.get_by_label("Now type your own code").fill(login_code)
        self.page.get_by_role("button", name="Let’s play").click()
        self.wait_for_connection()

    def wait_for_connection(self):
        expect(self.part("lobby-text")).not_to_have_text("Connecting…")

    def type_first_code(self, code):
        self.page.goto("/")
        self.page.get_by_label("Type the code from your card").fill(code)
        self.page.get_by_role("button", name="Next").click()

    def ask_to_join(self, join_code):
        self.type_first_code(join_code)
        self.page.get_by_label("Type your first name").fill(self.name)
        self.page.get_by_role("button", name="Ask to come in").click()
        expect(self.page.get_by_text("Your teacher will let you in")).to_be_visible()

    def part(self, name):
        return self.page.locator(f"[data-part={name}]")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def message(self):
        """What the board is showing."""
        # Playwright is slow to carry an object with many parts.
        as_text = "board => JSON.stringify(board.message ?? null)"
        return json.loads(self.page.locator(".board").evaluate(as_text))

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
        if move["do"] in ("next", "show", "answer"):
            yield from self._team_controls(move)
        elif "colors" in move:
            yield from self._code_controls(move)
        elif move["do"] in ("play", "match"):
            free_signs = self.message()["view"]["free_signs"]
            for term in move.get("cards", [move.get("card")]):
                if term in free_signs:
                    if self.part("signs").is_visible():
                        yield self.part("signs").get_by_text(term.replace("-", "−"))
                    continue
                card = "±" if term in ("+", "-") else term
                yield self.part("hand").locator(f"[data-card='{card}'][aria-pressed=false]").first
                if term == "+":
                    yield self.part("equation").get_by_role("button").last
            yield self.part(move["do"])
        else:
            yield from self._tile_controls(move)

    def _team_controls(self, move):
        if move["do"] == "answer":
            self.part("typed").fill(move["text"])
        is_ready = self.message()["view"]["phase"] == "ready"
        names = {"next": "start" if is_ready else "next", "show": "show-me", "answer": "send-typed"}
        yield self.part(names[move["do"]])

    def _code_controls(self, move):
        message = self.message()
        if len(message["view"].get("to_guess", ())) > 1:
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

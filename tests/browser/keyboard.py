"""A student who plays with keys alone, and hears what a screen reader would."""

from collections import Counter

from tests.browser.people import StudentPage

MOST_KEYS = 60
NEXT_KEY = """(control) => {
    const focused = document.activeElement;
    if (focused === control) return null;
    const isAhead = focused.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
    const isInGroup = control.closest("[data-arrows]")?.contains(focused);
    if (isInGroup) return isAhead ? "ArrowRight" : "ArrowLeft";
    return isAhead ? "Tab" : "Shift+Tab";
}"""
LISTEN = """() => {
    window.heard = [];
    new MutationObserver((changes) => {
        const spoken = changes.filter((change) => change.target.matches?.("[role=log]"));
        heard.push(...spoken.flatMap((change) => [...change.addedNodes].map((n) => n.textContent)));
    }).observe(document.body, { childList: true, subtree: true });
}"""
WHAT_WAS_SAID = """() => ({
    heard,
    logged: [...document.querySelectorAll("[data-part=log] li")].map((line) => line.textContent),
    hasFocus: document.activeElement !== document.body,
})"""


class KeyboardStudent(StudentPage):
    def __init__(self, student):
        super().__init__(student.page, student.name)
        self.page.evaluate(LISTEN)

    def tap(self, move):
        for number, control in enumerate(self.controls(move)):
            self._reach(control)
            self.page.keyboard.press("Enter" if number % 2 else "Space")

    def move(self, move):
        super().move(move)
        self.check_nothing_was_missed()

    def check_nothing_was_missed(self):
        said = self.page.evaluate(WHAT_WAS_SAID)
        assert said["heard"]
        assert Counter(said["logged"]) <= Counter(said["heard"])
        assert said["hasFocus"]

    def _reach(self, control):
        for _ in range(MOST_KEYS):
            key = control.evaluate(NEXT_KEY)
            if key is None:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"No keys lead to {control}.")

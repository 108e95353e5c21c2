"""A student who plays with keys alone, and hears what a screen reader would."""

from collections import Counter

from tests.browser.student_page import StudentPage

MOST_STOPS = 12
NEXT_KEYS = """(control) => {
    const focused = document.activeElement;
    const all = control.closest("[data-arrows]")?.querySelectorAll("button") ?? [control];
    const group = [...all].filter((each) => !each.disabled && each.checkVisibility());
    if (group.includes(focused)) {
        const steps = group.indexOf(control) - group.indexOf(focused);
        return Array(Math.abs(steps)).fill(steps > 0 ? "ArrowRight" : "ArrowLeft");
    }
    const isAhead = focused.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
    return [isAhead ? "Tab" : "Shift+Tab"];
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
        found = control.element_handle()
        for _ in range(MOST_STOPS):
            keys = found.evaluate(NEXT_KEYS)
            if not keys:
                return
            for key in keys:
                self.page.keyboard.press(key)
        raise AssertionError(f"No keys lead to {control}.")

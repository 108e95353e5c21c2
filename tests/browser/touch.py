"""A student with a touch screen. The page's clock is the test's, so no tap depends on the load."""

from tests.browser.student_page import StudentPage

SMALL_PHONE = {"width": 360, "height": 640}
TOUCH_SCREEN = {"has_touch": True, "is_mobile": True}
LOOKING_MS = 600


class TouchStudent(StudentPage):
    def tap(self, move):
        for control in self.controls(move):
            self.touch(control)

    def touch(self, control):
        """After a look at it."""
        control.wait_for()
        self.page.clock.fast_forward(LOOKING_MS)
        control.tap()

    def stop_the_clock(self):
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 5)

    def tap_spot(self, spot, after_ms):
        self.page.clock.run_for(after_ms)
        self.page.touchscreen.tap(*spot)


def middle_of(control):
    control.evaluate("(control) => control.scrollIntoView({ block: 'nearest' })")
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

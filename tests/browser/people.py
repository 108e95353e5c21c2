"""A lesson's people, each on a device of their own, whose errors are collected."""

from urllib.parse import urlsplit

from clients.student import Student
from clients.teacher import Teacher
from tests.browser.student_page import StudentPage
from tests.browser.teacher_page import TeacherPage

CHROMEBOOK = {"width": 1366, "height": 768}
TABLET = {"width": 768, "height": 1024}
PHONE = {"width": 360, "height": 740}
REPORT_CSP_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`))"""


class Devices:
    def __init__(self, browser, server):
        self._browser = browser
        self.server = server
        self.problems = []

    def new_page(self, size, **options):
        # Playwright waits for a piece to stop moving before it taps it.
        context = self._browser.new_context(
            viewport=size, base_url=self.server.url, reduced_motion="reduce", **options
        )
        context.on("weberror", lambda error: self.problems.append(str(error.error)))
        context.on("console", self._note_error)
        context.on("request", self._note_other_origin)
        context.add_init_script(REPORT_CSP_VIOLATIONS)
        context.on("dialog", lambda dialog: dialog.accept())
        return context.new_page()

    def set_up_class(self, teacher, names):
        """Leaves a new teacher on the page of their class. Gives the students' codes."""
        teacher.make_account(self.server.first_account_link)
        return teacher.make_class(names)

    def sign_in(self, student):
        student.join(self.join_code.lower(), self.codes[student.name])

    def open_lesson(self, names, game, options):
        teacher = TeacherPage(self.new_page(CHROMEBOOK))
        self.codes = self.set_up_class(teacher, names)
        self.join_code = teacher.start_session(game, options)
        return teacher

    def arrive(self, name, size=PHONE, prepare=None):
        """A student who has come in by card, on a new device."""
        student = StudentPage(self.new_page(size), name)
        if prepare:
            prepare(student.page)
        self.sign_in(student)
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


class DevicesWithShortcuts(Devices):
    """Accounts, classes and sign-ins are made over HTTP, which spares the browser most pages."""

    def set_up_class(self, teacher, names):
        client = Teacher(self.server.url)
        client.make_account(self.server.first_account_link, "Ms.Rivera")
        codes = client.make_class(names)
        _hand_over(client, teacher.page, client.class_url)
        return codes

    def sign_in(self, student):
        client = Student(self.server.url)
        client.join(self.join_code.lower(), self.codes[student.name])
        _hand_over(client, student.page, "/play/")
        student.wait_for_connection()


def _hand_over(client, page, url):
    """The browser goes on where the client stopped."""
    for name, value in client.http.cookies.items():
        page.context.add_cookies([{"name": name, "value": value, "url": client.site}])
    client.http.close()
    page.goto(url)

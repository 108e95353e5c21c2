"""Launches as a browser goes through them, with the strict platform behind them."""

from datetime import timedelta

from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.models import CourseLink, Fault, Platform, SchoolClass, SentScore, Teacher, ToolKey
from classroom.tasks import send_scores
from tests.support.lti_platform import INSTRUCTOR, person
from tests.support.provider import key
from tests.support.room import soup, words
from tests.support.staff import Desk

SITE = "http://127.0.0.1"
RIVERA = person("t-1", "Maria Rivera", INSTRUCTOR)
ADA, BEN, CLEO, DEV = (
    person(f"s-{number}", name)
    for number, name in enumerate(["Ada Byron", "Ben Okafor", "Cleo Marsh", "Dev Patel"], start=1)
)


def press(response, label, **typed):
    """Send the form whose button has these words, as our own page would."""
    page = soup(response)
    buttons = [each for each in page.select("button") if words(each).startswith(label)]
    assert buttons, words(page.main)
    button, form = buttons[0], buttons[0].find_parent("form")
    named = [*form.select("input[name]"), *([button] if button.has_attr("name") else [])]
    fields = {each["name"]: each.get("value", "") for each in named}
    url = button.get("formaction") or form.get("action") or response.wsgi_request.get_full_path()
    return response.client.post(url, fields | typed, headers={"Origin": SITE})


def refusal_in(response):
    assert response.status_code == 403, words(soup(response).main)
    return words(soup(response).select_one("main [role=alert]"))


def names_in(school_class):
    return sorted(each.name.full for each in school_class.current_students)


def let_scores_wait(**span):
    earlier = timedelta(**span)
    Platform.objects.update(next_send_at=F("next_send_at") - earlier)
    CourseLink.objects.update(next_look_at=F("next_look_at") - earlier)
    SentScore.objects.update(next_try_at=F("next_try_at") - earlier)


def work(**span):
    """The worker's next turn, after that long."""
    let_scores_wait(**span or {"seconds": 30})
    send_scores()


def link_to_course(work):
    """Rows for every page about platforms. Its issuer is no address, so nothing is called."""
    ToolKey.objects.create(private=key("ours-0").as_dict(private=True, alg="RS256", use="sig"))
    platform = Platform.objects.create(name="1", issuer="2", client_id=work.pk, fault=Fault.BUSY)
    platform.deployments.create(lti_id="4", seen_in="5")
    deployment = platform.deployments.create(lti_id="6", is_allowed=True)
    school_class = work.assignment.school_class
    deployment.accounts.create(subject="7", teacher=school_class.owner)
    account = deployment.accounts.create(subject="8", student=work.student)
    course = deployment.courses.create(lti_id="9", school_class=school_class)
    course.unmatched.create(subject="10", given="#11")
    link = course.links.create(activity="12", assignment=work.assignment)
    link.scores.create(
        work=work, account=account, value=50, stamped_at=timezone.now(), fault=Fault.NO_COLUMN
    )
    return link


class Campus:
    """A school, its platform, and one course."""

    def __init__(self, platform):
        self.platform = platform
        self.office = Desk(Teacher.objects.create(username="principal", is_administrator=True))
        self.course = platform.add_course("Math 5", [RIVERA, ADA, BEN, CLEO, DEV])

    def register(self, **changes):
        page = self.office.post("new-platform", **self.platform.settings | changes)
        self.read_keys()
        return page

    def read_keys(self):
        self.platform.tool_keys = Client().get(reverse("lti-keys")).json()

    def begin(self, who, place=None, device=None, changes=(), picking=False, **more):
        """The browser, and what the platform has it post to us."""
        device = device or Client()
        fields = self.platform.login_request(who, place or self.course, changes, picking)
        page = soup(device.post(reverse("lti-login"), fields | more))
        _url, form = self.platform.authorize(page.select_one("#keep-secret")["data-next"])
        self.secret = page.select_one("#keep-secret")["data-secret"]
        return device, form

    def launch(self, who, place=None, **options):
        device, form = self.begin(who, place, **options)
        return device.post(reverse("lti-launch"), form, headers={"Origin": self.platform.url})

    def enter(self, who, place=None, **options):
        return press(self.launch(who, place, **options), "Open Sumsleuth")

    def make_class(self, course=None, who=RIVERA, **options):
        page = self.launch(who, course, **options)
        if "Welcome to Sumsleuth" in page.text:
            page = press(page, "I am new")
        self.last_page = press(page, "Make a new class")
        return SchoolClass.objects.latest("pk")

    def pick(self, assignment, course=None):
        """The link that the platform makes of it."""
        reply = press(self.launch(RIVERA, course, picking=True), assignment.name)
        return self.platform.take_reply(soup(reply).select_one("[name=JWT]")["value"])

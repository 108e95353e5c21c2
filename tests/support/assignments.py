"""Setting assignments, and doing them through the routes that the play page calls."""

from datetime import timedelta

from django.urls import reverse

from classroom.assignments.actions import assign, check_fields, new_link_code
from classroom.models import AssignedWork, Assignment, School
from tests.support.activities import Activity
from tests.support.room import soup, words

TOPIC = "unlike_denominators"


def today():
    return School.current().today


def set_homework(school_class, students=(), **fields):
    usual = {
        "task": "problems",
        "amount": 4,
        "options": {"topic": TOPIC, "level": 2},
        "scoring": "completion",
        "starts_on": today(),
        "due_on": today() + timedelta(days=3),
    }
    return assign({school_class: students}, new_link_code(), **usual | fields)[0]


def set_check(school_class, form="A", topic=TOPIC):
    return set_homework(school_class, **check_fields(topic, form), due_on=today())


def let_days_pass(days):
    span = timedelta(days=days)
    moments = {
        Assignment: ["starts_on", "due_on"],
        AssignedWork: ["due_on", "closes_on", "last_answer_at"],
    }
    for model, names in moments.items():
        for row in model.objects.all():
            earlier = {name: getattr(row, name) and getattr(row, name) - span for name in names}
            model.objects.filter(pk=row.pk).update(**earlier)


def to_do(device):
    return [words(each) for each in soup(device.get(reverse("to-do"))).select("li")]


def rows_of(teachers_client, assignment):
    """What the teacher reads beside each first name: the status, how far, and the score."""
    page = soup(teachers_client.get(reverse("assignment", args=[assignment.pk])))
    return {
        words(row.th).split()[0]: [words(cell) for cell in row.select("td")[:3]]
        for row in page.select("[data-work]")
    }


class Homework:
    """One student's part in an assignment of problems or a check, on one device."""

    def __init__(self, device, student, assignment):
        self.device = device
        self.work = assignment.works.get(student=student)

    def ask(self):
        return self.device.post(reverse("assigned-problem", args=[self.work.pk]))

    def open(self):
        self.step = Activity(self.device, self.ask())
        return self

    @property
    def problem(self):
        return self.work.exercises.get(done_at=None)

    def send(self, text):
        return self.step.send({"do": "answer", "text": text})

    def answer(self, *, is_right=True):
        right = str(self.problem.snapshot["answer"])
        self.step = Activity(self.device, self.send(right if is_right else f"9{right.lstrip('-')}"))
        return self

    def do(self, *results):
        for is_right in results:
            self.open().answer(is_right=is_right)
        return self

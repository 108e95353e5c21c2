"""A report's export, given back as the class's list."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from classroom.classes.actions import add_students, rename_student
from classroom.roster.names import Name
from tests.support.room import soup

AWKWARD = [
    Name("Mary Jane", "Watson"),
    Name("Ana", "García López"),
    Name("Sam", "Fox"),
    Name("Sam", "Fox"),
    Name("Madonna"),
    Name("Leo", "King Jr."),
    Name("De’Shawn", "O'Neil"),
    Name("小明", "王"),
]


def as_offered(form):
    """What a browser posts if the teacher changes nothing."""
    fields = [
        (each["name"], each.get("value", ""))
        for each in form.select("input[name]:not([type=checkbox], [type=radio], [type=file])")
    ]
    fields += [(each["name"], each.get("value", "on")) for each in form.select("input[checked]")]
    for each in form.select("select[name]"):
        chosen = each.select_one("[selected]") or each.option
        fields.append((each["name"], chosen["value"]))
    posted = {"save": [""]}
    for name, value in fields:
        posted.setdefault(name, []).append(value)
    return posted


@pytest.mark.parametrize("has_ids", [False, True])
def test_importing_an_export_changes_nothing(term, has_ids):
    school_class = term.school_class
    add_students(school_class, AWKWARD)
    if has_ids:
        for student in school_class.students.exclude(given="Madonna"):
            rename_student(student, student.name, f"00{student.pk}")
    term.teacher.post(reverse("name-order"), {"by": "last_name"})
    before = list(school_class.students.order_by("pk").values())

    for name in ("summary.csv", "summary.xlsx", "decisions.csv", "decisions.xlsx"):
        file = SimpleUploadedFile(name, term.teacher.get(term.url + name).content)
        preview = term.teacher.post(reverse("upload-list", args=[school_class.pk]), {"file": file})
        form = soup(preview).select_one("[name=draft]").find_parent("form")
        saved = term.teacher.post(form["action"], as_offered(form), follow=True)
        assert list(school_class.students.order_by("pk").values()) == before, name
        assert "nothing changed" in saved.text, name

"""A class's own exports, given back to it as class lists."""

from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from classroom.classes.actions.lists import add_students, rename_student
from classroom.classes.actions.membership import archive_student
from classroom.roster.names import Name
from tests.support.previews import Preview

NAMES = [Name("Sam", "Fox"), Name("Mary Jane", "Watson"), Name("Sam", "Fox"), Name("Max")]
AWKWARD = [
    Name("Ana", "García López"),
    Name("Leo", "King Jr."),
    Name("De’Shawn", "O'Neil"),
    Name("小明", "王"),
]


@pytest.mark.parametrize("has_ids", [False, True])
def test_importing_any_export_changes_nothing(term, has_ids):
    for number, (student, name) in enumerate(zip(term.students, NAMES, strict=True)):
        rename_student(student, name, f"00{number + 1}" if has_ids else "")
    add_students(term.school_class, AWKWARD)
    term.teacher.post("/teach/account/name-order/", {"by": "last_name"})
    archive_student(term.students[1])
    before = list(term.school_class.students.order_by("pk").values())
    pages = [term.url, term.report_url(0)]
    for page, content, ending in product(pages, ["summary", "decisions"], ["csv", "xlsx"]):
        file = SimpleUploadedFile("list", term.teacher.get(f"{page}{content}.{ending}").content)
        answer = term.teacher.post(f"/teach/classes/{term.school_class.pk}/list/", {"file": file})
        preview = Preview(term.teacher, answer)
        assert preview.page.select("#keep .list-row"), (page, content, ending)
        assert not preview.page.select("#add, #rename, #archive, #left-out, #check select")
        assert "nothing changed" in preview.save().text
        assert list(term.school_class.students.order_by("pk").values()) == before

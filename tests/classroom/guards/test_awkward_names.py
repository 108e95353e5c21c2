"""Names and titles stay text wherever they go."""

import csv
import io
import re
from itertools import product

import openpyxl
import pytest
from bs4 import BeautifulSoup

from classroom.accounts.forms import AccountForm
from tests.support.access_matrix import MATRIX
from tests.support.access_rules import answer_of
from tests.support.routes import School, undone

# No spaces, so that each is a whole first name. The forms would drop the newline and the mark.
NAMES = [
    "=1+</script></title></textarea><x-evil>",
    "@\"'onevil='1'&amp;{0}{name}%s%(x)s{{7}}",
    "-\u202eevil\r\nX-Evil:1",
    "+]]></svg><x-evil/>\uffff",
]
TITLE = "=\"'><x-evil onevil=1>../{0}%s\u202e\r\nX-Evil: 1"


@pytest.fixture
def school(db):
    school = School(NAMES, usernames=(NAMES[0] + "{0}", NAMES[1]))
    school.school_class.name = TITLE
    school.school_class.save()
    return school


def check_page(text):
    page = BeautifulSoup(text, "html.parser")
    for tag in page.find_all():
        assert not {"x-evil", "onevil"} & {tag.name, *tag.attrs}
        # Nor does anything need a laxer policy.
        assert "style" not in (tag.name, *tag.attrs)
        assert tag.name != "script" or "src" in tag.attrs or tag["type"] == "application/json"
    words = page.text
    assert "&lt;" not in words
    return words


def check_download(response):
    name = r"[\w.%-]+"
    assert re.fullmatch(
        f"attachment; filename(=\"{name}\"|\\*=utf-8''{name})", response["Content-Disposition"]
    )


def test_every_page_and_button_keeps_them_as_text(school):
    read = ""
    for route, rule in MATRIX.items():
        visitor = rule.served
        get, post = rule.answers[visitor]
        with undone():
            response = school.visit(visitor, "post" if get == 405 else "get", route)
        assert answer_of(response) == (post if get == 405 else get), route
        assert "evil" not in response.get("Location", ""), route
        if "Content-Disposition" in response:
            check_download(response)
        elif response["Content-Type"].startswith("text/html"):
            read += check_page(response.text)
    for name in (*NAMES, TITLE):
        assert name in read
    notice = school.device("owner").post(school.url("remove-co-teacher"), follow=True)
    assert f"{NAMES[1]} no longer has this class" in check_page(notice.text)


def test_a_spreadsheet_reads_none_of_them_as_a_formula(school):
    def download(route, content, extension):
        url = school.url(route, content=content, extension=extension)
        return school.device("owner").get(url).content

    for file in product(["session-export", "class-export"], ["summary", "decisions"]):
        rows = csv.reader(io.StringIO(download(*file, "csv").decode("utf-8-sig"), newline=""))
        cells = [cell for row in rows for cell in row]
        assert {f"'{name}" for name in NAMES[:2]} <= set(cells)
        assert not [cell for cell in cells if "evil" in cell and cell[0] in "=+-@"]
        sheet = openpyxl.load_workbook(io.BytesIO(download(*file, "xlsx"))).active
        kinds = {cell.value: cell.data_type for row in sheet.rows for cell in row}
        assert kinds[NAMES[0]] == "s"
        assert "f" not in kinds.values()
    assert school.visit("owner", "get", "record").json()["players"] == NAMES[:2]


@pytest.mark.django_db
@pytest.mark.parametrize("username", ["ms\nrivera", "ms\u202erivera", "ms\x1b[2Jrivera"])
def test_a_username_cannot_break_a_line_or_steer_a_terminal(username):
    assert "username" in AccountForm({"username": username}).errors

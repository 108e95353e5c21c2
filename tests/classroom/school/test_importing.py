import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from classroom.classes.actions.lists import create_class, rename_student
from classroom.classes.actions.membership import archive_student
from classroom.models import SchoolClass, Student, Teacher
from classroom.roster.names import Name, split_name
from classroom.year_end.actions import Ending, end_year
from tests.support.room import words
from tests.support.school_lists import ONEROSTER, SPREADSHEET, oneroster_zip
from tests.support.staff import NOTICES, Desk


def upload(principal, content=SPREADSHEET):
    content = content.encode() if isinstance(content, str) else content
    return principal.post("import-school", file=SimpleUploadedFile("school", content))


def send(principal, page, **changed):
    """The preview's form as a browser sends it."""
    form = page.select_one("form:has([name=draft])")
    fields = {each["name"]: each["value"] for each in form.select("input[type=hidden]")}
    for choice in form.select("select"):
        fields[choice["name"]] = (choice.select_one("[selected]") or choice.option)["value"]
    for tick in form.select("input[checked]"):
        fields.setdefault(tick["name"], []).append(tick.get("value", "on"))
    return principal.post("preview-school", **fields | {"save": ""} | changed)


def import_list(principal, content=SPREADSHEET, **changed):
    return send(principal, upload(principal, content), **changed)


def school():
    return {
        (each.name, each.owner.username.partition("@")[0]): sorted(
            one.given for one in each.current_students
        )
        for each in SchoolClass.objects.current()
    }


def own_class(owner, name, **ids):
    made = create_class(owner, name, [split_name(each.replace("_", " ")) for each in ids])
    for student, school_id in zip(made.students.order_by("pk"), ids.values(), strict=True):
        rename_student(student, student.name, school_id)
    return made


IMPORTED = {
    ("Room 12", "mrivera"): ["Ada", "Ben"],
    ("Room 9", "tchen"): ["Zoë"],
    ("Math Club", "tchen"): ["Ada"],
}


def test_the_preview_changes_nothing_and_the_import_makes_one_child_of_two_rows(principal):
    page = upload(principal)
    assert words(page.select_one("#totals")) == (
        "3 classes · 3 students · 2 new teachers’ accounts "
        "1 student is in more than one class, with one card."
    )
    assert (school(), Teacher.objects.count()) == ({}, 1)
    send(principal, page)
    assert school() == IMPORTED
    assert Student.objects.count() == 3
    assert SchoolClass.objects.get(name="Room 9").grade == 5


def test_a_new_teacher_follows_their_link_to_their_classes(principal):
    assert "2 teachers have not chosen a password" in import_list(principal).text
    rows = principal.post("make-first-links").select("tbody tr")
    links = {words(row.th): words(row.td) for row in rows}
    password = dict.fromkeys(["new_password1", "new_password2"], "a long enough phrase")
    home = Client().post(links["tchen@school.example"], password, follow=True).text
    assert ("Math Club" in home, "Room 12" in home) == (True, False)
    assert Desk(Teacher.objects.get(username="tchen@school.example")).news() == []
    assert "1 teacher has not chosen a password" in principal.page("school").text


def test_a_oneroster_export_brings_co_teachers_and_other_subjects_only_when_chosen(principal):
    page = upload(principal, oneroster_zip())
    assert "Studio" in page.select_one("#left-out").text
    again = send(principal, page, **{"class-1": "no", "class-2": "new"})
    assert "Nothing is saved yet" in again.select_one(NOTICES).text
    assert school() == {}
    send(principal, again)
    assert school() == {("Room 12", "mrivera"): ["Ada", "Ben"], ("Studio", "mrivera"): ["Ben"]}
    assert SchoolClass.objects.get(name="Room 12").co_teachers.get().username == "tchen"


def test_the_same_form_twice_and_the_same_file_twice_make_nothing_twice(principal):
    page = upload(principal)
    for _twice in range(2):
        send(principal, page)
    cards = set(Student.objects.values_list("login_code", flat=True))
    second = upload(principal)
    assert {words(each) for each in second.select("[data-part=changes]")} == {
        "Its list stays as it is."
    }
    send(principal, second)
    assert (school(), Teacher.objects.count()) == (IMPORTED, 3)
    assert set(Student.objects.values_list("login_code", flat=True)) == cards


def test_a_class_that_its_teacher_typed_is_updated_and_keeps_its_cards(principal):
    rivera = Teacher.objects.create(username="maria.rivera")
    typed = own_class(rivera, "My fourth graders", Ada_Byron="", Ben_Okafor="", Secret_Child="")
    page = upload(principal)
    assert "Secret" not in str(page)
    send(principal, page)
    assert school()["My fourth graders", "maria.rivera"] == ["Ada", "Ben", "Secret"]
    ada = typed.students.get(given="Ada")
    assert (ada.external_id, [each.name for each in ada.classes]) == (
        "1001",
        ["My fourth graders", "Math Club"],
    )


def test_the_administrator_can_say_which_account_a_teacher_has(principal, outsider):
    import_list(principal, **{"teacher-1": outsider.pk})
    import_list(principal, SPREADSHEET + "1005,Eli,Stone,5,Room 10,Tom Chen,tchen@school.example,")
    assert sorted(each.name for each in outsider.classes.all()) == [
        "Math Club",
        "Room 10",
        "Room 9",
    ]


@pytest.mark.parametrize("removes", [True, False])
def test_a_newer_list_renames_and_moves_and_takes_out_only_when_asked(principal, removes):
    import_list(principal)
    newer = SPREADSHEET.replace("Ada,Byron", "Ada,King").replace(
        "Okafor,4,Room 12,Maria Rivera,mrivera", "Okafor,4,Room 9,Tom Chen,tchen"
    )
    import_list(principal, newer, **({"remove_unlisted": "on"} if removes else {}))
    assert school()["Room 12", "mrivera"] == (["Ada"] if removes else ["Ada", "Ben"])
    assert school()["Room 9", "tchen"] == ["Ben", "Zoë"]
    assert sorted(Student.objects.values_list("family", flat=True)) == ["Hart", "King", "Okafor"]


def test_next_years_list_takes_children_out_of_archived_classes_with_their_cards(
    principal, outsider
):
    last_year = own_class(outsider, "Grade 3", Ada_Byron="01001", Ben_Okafor="1002")
    ada, ben = last_year.students.order_by("pk")
    archive_student(ben, last_year)
    end_year(outsider, [Ending(last_year)])
    import_list(principal)
    assert school() == IMPORTED
    assert Student.objects.get(given="Ada").login_code == ada.login_code
    assert (Student.objects.count(), last_year.listed_students.count()) == (3, 0)


@pytest.mark.parametrize(("school_id", "name"), [("7", Name("Ada", "Hart")), ("1001", Name("Li"))])
def test_an_id_alone_does_not_make_two_children_one(principal, outsider, school_id, name):
    own_class(outsider, "Annex", **{name.full.replace(" ", "_"): school_id})
    import_list(principal, SPREADSHEET.replace("1001", school_id))
    assert Student.objects.count() == 4


def test_an_administrator_who_imports_a_child_into_their_own_class_is_not_silent(
    principal, outsider
):
    own_class(outsider, "Annex", Ada_Byron="1001")
    import_list(principal, "Id,Name,Class\n1001,Ada Byron,Mine\n1002,Ben Okafor,Mine")
    assert school()["Mine", "principal"] == ["Ada", "Ben"]
    (news,) = Desk(outsider).news()
    assert all(each in news for each in ("a class with students of", "Annex", "principal"))
    assert not any("Ada" in each for each in principal.log())


@pytest.mark.parametrize("rows", [1, -1])
def test_nor_is_one_who_makes_both_classes_from_one_list(principal, outsider, rows):
    classes = ["1001,Ada Byron,Mine,principal", "1001,Ada Byron,Annex,outsider"][::rows]
    heading, other = "Id,Name,Class,Teacher username", "1002,Ben Okafor,Annex,outsider"
    import_list(principal, "\n".join([heading, *classes, other]))
    assert Desk(outsider).news() == [
        "principal gave principal a class with students of Annex, a class of outsider."
    ]


def test_a_oneroster_export_finds_the_children_whom_a_spreadsheet_gave_their_numbers(principal):
    import_list(principal)
    heading, *users = ONEROSTER["users.csv"].splitlines()
    numbered = [
        f"{heading},identifier",
        *(f"{each},{each[2:].split(',')[0]}" for each in users[4:]),
    ]
    renamed = ONEROSTER["classes.csv"].replace("Room 12", "Fourth grade")
    enrollments = "classSourcedId,userSourcedId,role\nc-1,s-1001,student\nc-1,s-1003,student"
    export = oneroster_zip(users="\n".join(numbered), classes=renamed, enrollments=enrollments)
    import_list(principal, export)
    assert school()["Fourth grade", "principal"] == ["Ada", "Zoë"]
    assert sorted(Student.objects.values_list("external_id", flat=True)) == ["1001", "1002", "1003"]


def test_the_preview_warns_of_known_names_under_other_ids(principal, outsider):
    own_class(outsider, "Annex", Ada_Byron="A-77", Ben_Okafor="1002", Eli_Stone="", Mia_Fox="")
    assert words(upload(principal).select_one("#namesakes")).startswith("1 new student has")


def test_the_preview_names_the_classes_that_its_students_also_stay_in(principal, outsider):
    own_class(outsider, "Moved up", Ada_Byron="1001", Eli_Stone="1005", Mia_Fox="1006")
    assert words(upload(principal).select_one("#other-classes")).endswith("Moved up")


def test_a_class_that_was_chosen_once_is_found_again_and_gets_the_lists_grade(principal, outsider):
    typed = own_class(outsider, "Owls", Ada_Byron="", Ben_Okafor="")
    chosen = send(principal, upload(principal), **{"teacher-0": outsider.pk, "class-0": typed.pk})
    send(principal, chosen)
    before = school()
    import_list(principal)
    assert (school(), Teacher.objects.count()) == (before, 3)
    assert SchoolClass.objects.get(name="Owls").grade == 4


def test_a_child_whom_the_teacher_typed_by_a_nickname_is_left_for_the_teacher(principal):
    rivera = Teacher.objects.create(username="mrivera")
    own_class(rivera, "Room 12", Ada_Byron="", Benny_Okafor="")
    page = upload(principal)
    assert "left for its teacher to add: Ben Okafor" in words(page)
    send(principal, page, remove_unlisted="on")
    assert school()["Room 12", "mrivera"] == ["Ada", "Benny"]


def test_the_preview_says_when_a_teachers_account_is_deactivated(principal):
    Teacher.objects.create(username="tchen", is_active=False)
    assert "The account of tchen is deactivated." in words(
        upload(principal).select_one("#teachers")
    )


def test_a_doubtful_row_comes_in_only_when_it_is_ticked(principal):
    text = "Name,Class,Status\nAda Byron,4A,Active\nBen Okafor,4A,Pending review"
    page = upload(principal, text)
    assert "Ben Okafor" in page.select_one("#doubtful").text
    send(principal, page)
    assert school() == {("4A", "principal"): ["Ada"]}
    import_list(principal, text, ticked="1")
    assert school() == {("4A", "principal"): ["Ada", "Ben"]}


def test_a_username_that_is_taken_after_the_preview_gets_no_class(principal):
    page = upload(principal)
    stranger = Teacher(username="tchen@school.example")
    stranger.set_password("a long enough phrase")
    stranger.save()
    assert "Room 9" in " ".join(map(words, send(principal, page).select(NOTICES)))
    assert list(school()) == [("Room 12", "mrivera")]


def test_a_file_that_is_no_list_and_a_forged_preview_change_nothing(principal):
    assert "This is a PDF" in upload(principal, b"%PDF-1.7").text
    assert "preview is gone" in principal.told("preview-school", draft="x", save="")
    assert school() == {}

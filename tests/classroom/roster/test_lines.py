"""What stands around a name on its line, and lines that are not one student's."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.roster.cells import has_note
from classroom.roster.finding import table_in_text
from classroom.roster.names import Name
from classroom.roster.reading import Answers, plain_names, read_list
from classroom.roster.tables import Reason
from tests.support.lists import TODAY, class_list, read, unticked

NAMES = ["Orla Fenwright", "Tobias Quennell", "Inés Marlovar", "Kwame Ostrander"]
MARKS = [
    *("{n} - ", "{n}-", "{n}.", "{n}) ", "({n}) ", "[{n}] ", "#{n} ", "{n}: ", "{n}\t", "0{n} "),
    *("No. {n} ", "{n}º ", "{n}.- ", "a) ", "b. ", "iv. ", "- [ ] ", "[x] ", "o\t", "\uf0b7\t"),
    *("-", "– ", "* ", "+ ", "> ", "● ", "○\t", "▪", "☐ ", "✓ ", "➢ ", "·", "⭐️ ", "x ", "🙂 "),
]
NOTES = [
    *(" (IEP)", "(504)", " [EAL]", " {shy}", " (nut allergy, sits with Ann Lee)", " (shy"),
    *(
        " - nut allergy",
        " – Front",
        "—front row",
        "- shy",
        " -shy",
        "-nut allergy",
        "-IEP",
        "-front row",
        " -- shy",
    ),
    *(": Front", "; shy", ", shy", ", IEP", ", ELL", " / shy", " | shy", "\tshy", " = shy"),
    *(
        " IEP",
        " ELL",
        " 504",
        " Has Asthma",
        ". Shy",
        " Nut Allergy",
        " sits in front",
        " needs Glasses",
    ),
    *("*", " **shy**", " ⚠️ shy", " -> shy", " w/ aide", " - sits with Ann Lee and Ben Ode"),
    *(" <o@s.example>", " o@s.example", ", o@s.example", " 03/09/2016", " 555-010-4477", " 12"),
    *(", Room B", ", 5B", " March 4, 2014", " DOB 04/03/2014", "IEP", " SEN-K"),
]


def pasted(text):
    return [entry.name for entry in read_list(table_in_text(text, TODAY), Answers()).students]


def full(text):
    return [name.full for name in pasted(text)]


@pytest.mark.parametrize(
    "line",
    [
        "Lopez, Mia",
        '"Lopez, Mia"',
        "12. Mia Lopez",
        "1\tMia Lopez",
        "Mia Lopez\tmia@school.example",
        "• Mia Lopez,",
        "<b>Mia</b> Lopez",
        "\ufeffMia\0 Lopez",
    ],
)
def test_a_name_reads_the_same_wherever_it_was_copied_from(line):
    assert pasted(f"\r\n{line}\r\n") == [Name("Mia", "Lopez")]


@pytest.mark.parametrize(
    "line",
    ["Max", "Date", "Page Turner", "Mia 2", "Mia B", "J.R. Smith", "A.J.", "Student 1", "Nan"],
)
def test_a_name_is_not_mistaken_for_a_title(line):
    assert [name.full for name in pasted(f"Ann Lee\nBen Ode\n{line}")][2:] == [line]


def test_a_title_and_a_footer_are_not_students():
    text = "Elm Academy\n7B\nAutumn 2026\n\nAnn Lee\nBen Ode\n\nTotal: 2\nPage 1 of 1"
    assert pasted(text) == [Name("Ann", "Lee"), Name("Ben", "Ode")]


def test_the_comma_before_junior_does_not_turn_a_name_around():
    assert pasted("Leo King, Jr.\nKing, Jr., Leo\nAnn Lee")[:2] == [Name("Leo", "King Jr.")] * 2


@pytest.mark.parametrize("mark", MARKS)
def test_a_mark_before_each_name_is_dropped(mark):
    assert full("\n".join(mark.format(n=n) + name for n, name in enumerate(NAMES, 1))) == NAMES


@pytest.mark.parametrize("note", NOTES)
def test_a_note_after_a_name_goes_no_further(note):
    for noted in (1, len(NAMES)):
        text = "\n".join(name + note * (at < noted) for at, name in enumerate(NAMES))
        table = table_in_text(text, TODAY)
        assert [person.cells for person in table.people] == [[name] for name in NAMES]
        assert full(text) == NAMES
        assert plain_names(table) is None


@given(st.lists(st.tuples(st.sampled_from(MARKS), st.sampled_from(NOTES)), min_size=4, max_size=4))
def test_any_marks_and_notes_leave_the_names_of_a_column_alone(around):
    lines = [
        mark.format(n=7) + name + note for name, (mark, note) in zip(NAMES, around, strict=True)
    ]
    text = "Name,Quiz\n" + "\n".join(f'"{line}",3' for line in lines)
    assert full(text) == NAMES


def test_notes_are_dropped_from_first_names_last_names_and_ids():
    text = "First,Last,ID\nOrla (IEP),Fenwright*,7001 (new)\nTobias,Quennell - Nut Free,7002"
    assert read(text) == [("Orla", "Fenwright", "7001"), ("Tobias", "Quennell", "7002")]


@pytest.mark.parametrize(
    "name",
    [
        *("Bram van der Wijl", "José Ortega y Gasset", "Ji-ho Park", "Amartya Sen", "mia lopez"),
        *("Siti binti Ahmad", "Ravi s/o Kumar", "\u02bbIolana Kealoha", "Ana Mesa", "Leo King III"),
        *("Oisín Ó Cearnaill", "अनन्या शर्मा", "สมชาย ใจดี", "Joan d'Arc", "St. John Lee", "Ben Mac"),
        *("Amir al-Rashid", "Jean-Luc D’Arcy", "Nguyễn Thị Minh Anh", "E Lin", "Eva Tisch"),
        *("Ronan Mac an Bhaird", "Zia ur Rehman", "Ffion ferch Rhys", "Mia deVRIES", "TOM ELL"),
    ],
)
def test_a_name_is_kept_whole(name):
    entry = class_list(f"Ann Lee\n{name}\nBen Ode").entries[1]
    assert entry.name.full == name
    assert entry.reason in (None, Reason.LONG_NAME)


@pytest.mark.parametrize("name", ["Sam Speech", "Ali Has", "ali has", "ALI HAS"])
def test_a_last_name_that_is_also_a_notes_word_is_kept_and_asked_about(name):
    assert unticked(f"Ann Lee\n{name} (IEP)\nBen Ode") == [(name, Reason.MAY_HAVE_NOTE)]
    assert read("First,Last\n{},{}".format(*name.split())) == [(*name.split(), "")]
    assert not has_note(name)


@pytest.mark.parametrize(
    "line",
    [
        *("Ida Marsh Shy", "ida marsh shy", "Ida Marsh F", "A. Ida Marsh"),
        "Ida Marsh Leo King",
    ],
)
def test_a_longer_name_among_names_of_two_words_is_asked_about(line):
    for typed in (line, line.replace(" ", "\N{NO-BREAK SPACE}")):
        assert unticked("\n".join([*NAMES, typed])) == [(line, Reason.LONG_NAME)]


@pytest.mark.parametrize("name", ["王小明", "Lopez, Mia"])
def test_a_first_student_whose_name_is_written_another_way_is_no_title(name):
    assert unticked("\n".join([name, *NAMES])) == []


def test_where_long_names_are_common_only_a_stray_letter_is_asked_about():
    text = "\n".join([*(f"{name} Ruiz" for name in NAMES), "Ida Marsh F", *NAMES * 5])
    assert unticked(text) == [("Ida Marsh F", Reason.LONG_NAME)]


@pytest.mark.parametrize("between", [" - ", " with ", " - with ", " con ", " (IEP): ", " w/ "])
def test_a_name_where_a_note_would_stand_is_asked_about(between):
    text = f"Ann Lee\n{NAMES[0]}{between}{NAMES[1]}\nBen Ode"
    assert full(text) == ["Ann Lee", NAMES[0], "Ben Ode"]
    assert unticked(text) == [(NAMES[1], Reason.SEVERAL_NAMES)]


def test_a_grade_after_every_name_is_no_first_name():
    assert full("\n".join(f"{name}, Grade 5" for name in NAMES)) == NAMES


@pytest.mark.parametrize("title", ["Blue Robins\n", "BLUE ROBINS", "Blue Robins, Grade 5"])
def test_a_first_line_that_is_set_apart_is_asked_about(title):
    text = "\n".join([title, *NAMES])
    assert [reason for _, reason in unticked(text)] == [Reason.MAY_BE_HEADING]
    assert plain_names(table_in_text(text, TODAY)) is None


@pytest.mark.parametrize(
    "form",
    ["{} (700{})", "{} [700{}]", "{} - 700{}", "{}, 700{}", "{}\t700{}", "{} #700{}", "700{1} {0}"],
)
def test_a_number_beside_every_name_is_its_id(form):
    text = "\n".join(form.format(name, at) for at, name in enumerate(NAMES))
    assert read(text) == [(*name.split(), f"700{at}") for at, name in enumerate(NAMES)]


@pytest.mark.parametrize(
    "form", ["{} (201{})", "{} (555010447{})", "{} (1{})", "{} 555-447{}", "{},2014031{}"]
)
def test_a_date_an_age_or_a_phone_number_is_no_id(form):
    text = "\n".join(form.format(name, at) for at, name in enumerate(NAMES))
    assert read(text) == [(*name.split(), "") for name in NAMES]


@pytest.mark.parametrize(
    "line",
    [
        *("Girls", "BOYS:", "Niñas", "Table 1", "Blue Group", "Period 3", "5th Grade", "Room 12"),
        *("Explorer Name", "Robins", "Subject: Science", "Teacher: Ida Boss", "2026-27", "-----"),
        *("Ms Boss", "Dr. Ida Boss", "Sra. Boss", "Mme Boss", "Herr Boss", "Ida Boss (teacher)"),
        *("Mrs. Boss's class", "Ann Lee (withdrawn)", "mia@s.example", "Please bring a ruler"),
        *("Red Foxes:", "Science Club", "Ann Lee (moved away)", "Ida Boss (class teacher)"),
        "Ann Lee - left in October",
    ],
)
def test_a_line_that_is_no_student_is_left_out(line):
    assert full("\n".join([line, *NAMES[:2], "", line, *NAMES[2:]])) == NAMES


@pytest.mark.parametrize(
    "text",
    [
        "{},{},{},{}",
        "{}; {}; {}; {};",
        "{}, {}, {} and {}",
        "{}, {}, {} y {}.",
        "{} / {} / {} / {}",
        "1. {} 2. {} 3. {} 4. {}",
        "To: {} <a@s.example>; {} <b@s.example>; {} <c@s.example>; {} <d@s.example>",
        "Table 1: {}, {}, {}, {}",
        "{}, {} (IEP), {} - shy, {}",
        "{} <a@s.example>, {} <b@s.example>,\n{} <c@s.example>, {} <d@s.example>",
    ],
)
def test_a_line_that_lists_names_gives_each(text):
    assert full(text.format(*NAMES)) == NAMES


def test_recipients_can_have_their_last_names_first():
    text = '"Fenwright, Orla" <a@s.example>; Quennell, Tobias <b@s.example>'
    assert full(text) == NAMES[:2]


@pytest.mark.parametrize("between", [" and ", " & ", " / ", "; ", " y ", " + ", "\t", "    ", ", "])
def test_two_names_on_a_line_are_asked_about(between):
    text = f"Ann Lee\nBen Ode\n{NAMES[0]}{between}{NAMES[1]}"
    assert full(text) == ["Ann Lee", "Ben Ode"]
    assert unticked(text)[:2] == [(name, Reason.SEVERAL_NAMES) for name in NAMES[:2]]


def test_two_last_names_and_two_first_names_are_one_student_among_others_like_them():
    ana = "Gálvez Ortuño, Ana Lucía"
    assert full(f"{ana}\nRuiz Peña, Eva")[0] == "Ana Lucía Gálvez Ortuño"
    assert unticked(f"Ann Lee\nBen Ode\n{ana}")[2] == (
        "Ana Lucía Gálvez Ortuño",
        Reason.OR_ONE_NAME,
    )


@pytest.mark.parametrize(
    ("text", "is_plain"),
    [
        ("\nAnn Lee\n\n  Ben  Ode \n\nBram van der Wijl", True),
        ("Blue Robins\n\nAnn Lee\nBen Ode", False),
        ("Ann Lee\nBen ELL", False),
        ("Ann\nBen", True),
        ("Lee, Ann\nOde, Ben", True),
        ("Student 1\nStudent 2", True),
        ("Ann Lee\nBen", False),
        ("Ann Lee\nBen shy", False),
        ("Ann Lee\nOde, Ben", False),
        ("Ann Lee\nann lee", False),
        ("Ann Lee\nBen Ode Shy", False),
        ("1 - Ann Lee\n2 - Ben Ode", False),
        ("Mrs. Boss\nAnn Lee", False),
        ("Name\nAnn\nBen", False),
        ("Ann, Ben, Cleo", False),
    ],
)
def test_only_bare_names_of_one_shape_need_no_preview(text, is_plain):
    assert (plain_names(table_in_text(text, TODAY)) is not None) == is_plain


def test_among_first_names_a_word_in_lower_case_is_asked_about():
    assert unticked("Ann\nPage\nBen nut allergy\nKwame shy") == [
        ("Kwame shy", Reason.MAY_HAVE_NOTE)
    ]


@pytest.mark.parametrize("line", ["Ida Marsh CPP", "Ida SEN", "Nut allergy", "  - Foster Care"])
def test_what_may_be_a_note_is_asked_about(line):
    text = "\n".join([NAMES[0], line, *NAMES[1:]])
    assert full(text) == NAMES
    assert [reason for _, reason in unticked(text)] == [Reason.MAY_HAVE_NOTE]


def test_last_names_in_capitals_are_no_notes():
    names = ["Anne Marie ROUX", "Léo PETIT", "Amartya SEN"]
    assert full("\n".join(names)) == names


@pytest.mark.parametrize("label", ["Seat {}: ", "Desk {} - ", "Student {}: ", "Name: ", "IEP: "])
def test_a_label_before_a_name_is_not_the_name(label):
    assert full("\n".join(label.format(n) + name for n, name in enumerate(NAMES, 1))) == NAMES


def test_a_note_in_a_list_on_one_line_does_not_swallow_the_other_names():
    assert full("{} - nut allergy, {}, {}, {}".format(*NAMES)) == NAMES


@pytest.mark.parametrize(
    ("heading", "reason"),
    [("Withdrawn:", Reason.UNKNOWN_STATUS), ("Teachers", Reason.UNKNOWN_ROLE)],
)
def test_names_under_a_heading_for_others_are_asked_about(heading, reason):
    text = "\n".join([*NAMES[:2], "", heading, "Ida Boss", "", *NAMES[2:]])
    assert full(text) == NAMES
    assert unticked(text)[-1] == ("Ida Boss", reason)

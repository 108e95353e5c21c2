"""What a list does to a class that is already there."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.classes.actions.lists import create_class
from classroom.classes.importing.actions import apply_changes, members_of
from classroom.roster.entries import Entry
from classroom.roster.matching import Change, Kind, compare
from classroom.roster.names import split_name


def entries(*lines):
    """A line is a name, perhaps with "#" and an id."""
    parts = [line.partition("#") for line in lines]
    return [Entry(row, split_name(name), id_) for row, (name, _, id_) in enumerate(parts)]


def import_list(school_class, *lines):
    """Agrees to every change, and takes the first answer to each question."""
    changes = compare(members_of(school_class), entries(*lines))
    answered = []
    for change in changes:
        taken = {each.member for each in answered}
        if member := next((each for each in change.candidates if each not in taken), None):
            answered.append(Change(Kind.RENAME, change.entry, member))
        elif change.member is None or change.member not in taken:
            answered.append(change)
    apply_changes(school_class, answered)
    return changes


def outcome(changes):
    return [f"{change.kind}{'?' if change.doubt else ''}" for change in changes]


@pytest.fixture
def room(teacher):
    return create_class(teacher, "7B", [])


@pytest.mark.parametrize(
    ("known", "listed"),
    [
        ("Mary Jane Watson", "Mary Jane"),
        ("Ana Gálvez Ortuño", "Ana Galvez"),
        ("Roux, Anne-Marie", "Anne"),
    ],
)
def test_the_start_of_a_students_name_is_asked_about_and_not_added(room, known, listed):
    import_list(room, known)
    (change,) = compare(members_of(room), entries(listed))
    assert [member.name for member in change.candidates] == [split_name(known)]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (["Ann Lee#1"], ["Ann Ode#1"], ["rename"]),
        (["Ann Lee#1"], ["Ann Lee"], ["keep"]),
        (["Ann Lee#007"], ["Ann Lee#7"], ["keep"]),
        (["Ann Lee#7001"], ["Ann Lee#7,001"], ["keep"]),
        (["Ann Lee"], ["Ann Lee#1"], ["rename"]),
        (["Zoe O'Neil"], ["Zoë O’NEIL"], ["rename"]),
        (["Mia", "Ben"], ["Mia Lopez", "Ben Ode"], ["rename", "rename"]),
        (["Mia", "Ben"], ["Mia Lopez", "Mia Chen", "Ben"], ["add?", "add?", "keep"]),
        (["Mia Lopez", "Ben Ode"], ["Mia", "Ben O."], ["keep", "keep"]),
        (["Mary Jane"], ["Watson, Mary Jane"], ["rename"]),
        (["Watson, Mary Jane"], ["Mary Jane Watson"], ["keep"]),
        (["De'Shawn Lee", "Łukasz Bąk"], ["DeShawn Lee", "Lukasz Bak"], ["rename", "rename"]),
        (["Orla Fenwright (IEP)"], ["Orla Fenwright"], ["rename"]),
        (["Sam Fox", "Sam Fox"], ["Sam Fox#1", "Sam Fox#2"], ["add?", "add?"]),
        (["Sam Fox"], ["Sam Fox#1", "Sam Fox#2"], ["add?", "add?"]),
        (["Sam Fox", "Sam Fox"], ["Sam Fox#1"], ["add?", "archive?", "archive?"]),
        (["Ann Lee#1", "Sam Fox#2"], ["Ann Lee#1", "Sam Fox#3"], ["keep", "add", "archive"]),
        (["Ann Lee#1", "Sam Fox#2"], ["Ann Lee#a", "Sam Fox#b"], ["rename", "rename"]),
        (["Ann Lee#1"], ["Ben Ode#1"], ["rename?"]),
        (["Sam Fox", "Sam Fox"], ["Sam Fox"], ["keep", "archive?"]),
        (["Ann Lee"], ["Ben Ode"], ["add", "archive?"]),
    ],
)
def test_a_changed_list_finds_the_same_people_and_marks_its_doubts(room, before, after, expected):
    import_list(room, *before)
    assert outcome(import_list(room, *after)) == expected


def test_a_student_who_comes_back_is_the_same_student(room):
    import_list(room, "Ann Lee#1", "Ben Ode#2")
    ben = room.students.get(given="Ben")
    import_list(room, "Ann Lee#1")
    assert outcome(import_list(room, "Ann Lee#1", "Benny Ode#2")) == ["keep", "restore"]
    back = room.current_students.get(given="Benny")
    assert (back.pk, back.login_code) == (ben.pk, ben.login_code)


def test_namesakes_keep_their_labels_as_others_leave_arrive_and_change_places(room):
    import_list(room, "Sam Fox#1", "Sam Fox#2")
    import_list(room, "Sam Fox#3", "Sam Fox#2")
    labels = dict(room.current_students.values_list("external_id", "label"))
    assert labels == {"2": "Sam Fox (2)", "3": "Sam Fox (3)"}


LISTS = st.lists(
    st.tuples(
        st.sampled_from(["Sam Fox", "sam fox", "Sam", "Sam Lee", "Ann Lee", "Lee Ann"]),
        st.sampled_from(["", "", "1", "2", "3", "4"]),
    ),
    max_size=5,
    unique_by=lambda student: student[1] or object(),
)


@given(st.lists(LISTS, min_size=1, max_size=3))
def test_after_any_lists_the_last_one_again_changes_nothing(teacher, lists):
    room = create_class(teacher, "7B", [])
    for students in lists:
        lines = [f"{name}#{id_}" for name, id_ in students]
        import_list(room, *lines)
    assert [change.kind for change in import_list(room, *lines)] == [Kind.KEEP] * len(lines)
    labels = [student.label.casefold() for student in room.students.all()]
    assert len(set(labels)) == len(labels)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.lessons.seating.plans import (
    dealt_around,
    first_clash,
    in_runs,
    kept_apart,
    table_sizes,
)


@pytest.mark.parametrize("largest", [2, 3, 4])
def test_any_class_sits_evenly_and_only_a_class_of_one_sits_alone(largest):
    assert table_sizes(1, largest) == [1]
    for students in range(2, 41):
        sizes = table_sizes(students, largest)
        assert sum(sizes) == students
        assert 2 <= min(sizes) <= max(sizes) <= min(max(largest, 3), min(sizes) + 1)
        assert largest * (len(sizes) - 1) < students


@given(
    students=st.integers(1, 40),
    largest=st.integers(2, 4),
    divide=st.sampled_from([in_runs, dealt_around]),
    apart=st.sets(st.frozensets(st.integers(0, 11), min_size=2, max_size=2), max_size=30),
)
def test_everyone_gets_one_seat_and_no_pair_kept_apart_meets(students, largest, divide, apart):
    def clash(one, other):
        return {one, other} in apart

    tables = kept_apart(divide(range(students), largest), clash)
    assert sorted(player for table in tables for player in table) == list(range(students))
    assert all(1 <= len(table) <= 4 and not first_clash(table, clash) for table in tables)


def test_a_swap_is_preferred_to_another_table():
    tables = kept_apart([[0, 1, 2], [3, 4, 5]], lambda one, other: {one, other} == {0, 1})
    assert [len(table) for table in tables] == [3, 3]

import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.roster.names import Name, alphabetical, folded, labels_for, name_key, split_name


@pytest.mark.parametrize(
    "spellings",
    [
        ["De’Shawn", "De'Shawn", "DeShawn", "de shawn", "De\u02bcShawn", "De\u00b4Shawn"],
        ["Anne-Marie", "Anne Marie", "Anne\u2011Marie", "ANNEMARIE"],
        ["Łukasz", "Lukasz"],
        ["Søren", "Soren"],
        ["Đức", "Duc"],
        ["Işıl", "IŞIL", "Isil"],  # noqa: RUF001
        ["İpek", "ipek"],
        ["Weiß", "Weiss"],
        ["Ka\u02bbiulani", "Kaiulani"],
        ["A.J.", "AJ", "A. J."],
        ["Νίκος", "ΝΙΚΟΣ"],
        ["Артём", "Артем"],
        ["مُحَمَّد", "محمد"],
        ["ｹﾝｼﾞ", "ケンジ"],
    ],
)
def test_spellings_of_one_name_compare_equal(spellings):
    assert len(set(map(name_key, spellings))) == 1


@pytest.mark.parametrize(
    "names",
    [
        ["李", "黎", "Li"],
        ["राम", "रमा", "रीमा", "रोमा"],
        ["มานี", "มานะ", "มีนา"],
        ["けんじ", "けんし"],
        ["ユーコ", "ユコ"],
        ["Майя", "Маия", "Maya"],
        ["민수", "민서"],
        ["سامر", "ثامر"],
        ["Paul A.", "Paula"],
        ["Mia 1", "Mia 2"],
        ["🦊", "🐼"],
    ],
)
def test_different_names_stay_different_in_any_script(names):
    assert len(set(map(name_key, names))) == len(names)


@given(st.text(st.characters(categories=["L", "M", "Zs", "Pd"]), max_size=12))
def test_how_a_keyboard_composes_its_accents_never_matters(text):
    assert folded(unicodedata.normalize("NFD", text)) == folded(text)


@pytest.mark.parametrize("name", [Name("Mary", "Jane Watson"), Name("Mary-Jane", "Watson")])
@pytest.mark.parametrize("text", ["Mary Jane", "maryjane", "Mary Jane W.", "Mary Jane Watson"])
def test_a_two_word_first_name_is_found_wherever_the_list_split_it(name, text):
    assert name.answers_to(text)


def test_a_student_answers_to_either_last_name_and_to_the_last_name_first():
    assert Name("Ana", "García López").answers_to("Ana Garcia")
    assert Name("Ana", "García López").answers_to("Ana Lopez")
    assert Name("小明", "王").answers_to("王小明")


@pytest.mark.parametrize("text", ["Paula", "Pau", "Adams", "Paul B", "Paul Baker", ""])
def test_a_student_does_not_answer_to_somebody_elses_name(text):
    assert not Name("Paul", "Adams").resembles(text)


def test_names_that_differ_only_in_spelling_are_told_apart_for_classmates():
    labels = labels_for([split_name("De’Shawn Cole"), split_name("De'Shawn Fox")], [0, 0])
    assert [label.short for label in labels] == ["De’Shawn C.", "De'Shawn F."]


@pytest.mark.parametrize(
    "in_order",
    [
        ["Álvaro", "ben", "Luis", "Łukasz", "Luna", "Øystein", "Pia", "Zed", "Иван"],
        ["Munoz", "Munro", "Munz", "Muñoz", "Muro", "Nuzzo", "Ñandú", "Oakes"],
        ["De la Cruz", "Dean", "Oakes", "O’Brien", "Ocean", "Smith", "Smith-Jones", "Smithe"],
        ["7A", "10B", "Room 9", "room 12"],
    ],
)
def test_words_sort_in_the_alphabets_order(in_order):
    assert all(alphabetical(one) < alphabetical(other) for one, other in pairwise(in_order))

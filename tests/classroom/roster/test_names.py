from classroom.roster.names import Name, labels_for, split_name


def test_classmates_see_only_as_much_of_a_name_as_tells_it_apart():
    names = ["Ben Okafor", "Mia Lopez", "Mia Chen", "Mia Cole", "Sam Fox", "sam fox", "Mia"]
    labels = labels_for([split_name(name) for name in names], [0] * len(names))
    shown = [label.short for label in labels]
    assert shown == ["Ben", "Mia L.", "Mia Chen", "Mia Cole", "Sam Fox (1)", "sam fox (2)", "Mia"]


def test_namesakes_keep_their_numbers_when_another_arrives():
    labels = labels_for([Name("Sam", "Fox")] * 3, [0, 3, 1])
    assert [label.namesake for label in labels] == [4, 3, 1]

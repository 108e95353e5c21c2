"""The kinds of line in the access matrix. Each gives every visitor's answers to GET and POST."""

from dataclasses import dataclass

TEACHERS = ("owner", "co-teacher", "other teacher")
STUDENTS = ("student", "student of another class")
VISITORS = (*TEACHERS, *STUDENTS, "anonymous")

# An answer is a status, or one of these two redirects.
TO_LOGIN, TO_HOME = "/teach/login/", "/"
WRONG_METHOD = 405


def answer_of(response):
    target = response.get("Location", "").partition("?")[0]
    return target if target in (TO_LOGIN, TO_HOME) else response.status_code


@dataclass(frozen=True)
class Rule:
    answers: dict
    refused: tuple = ()

    def refusing(self, visitors, answer, *, after_method_check=False):
        def instead(allowed):
            return allowed if after_method_check and allowed == WRONG_METHOD else answer

        changed = {each: tuple(map(instead, self.answers[each])) for each in visitors}
        return Rule(self.answers | changed, (*self.refused, *visitors))

    def but(self, visitor, get, post):
        return Rule(self.answers | {visitor: (get, post)}, self.refused)


def anyone(get, post):
    return Rule(dict.fromkeys(VISITORS, (get, post)))


def any_teacher(get, post):
    return anyone(get, post).refusing([*STUDENTS, "anonymous"], TO_LOGIN)


def its_teachers(get, post):
    return any_teacher(get, post).refusing(["other teacher"], 404, after_method_check=True)


def its_owner(get, post):
    return its_teachers(get, post).refusing(["co-teacher"], 404, after_method_check=True)


def any_student(get, post, *, others=400):
    return anyone(get, post).refusing([*TEACHERS, "anonymous"], others)


def its_student(get, post, *, another):
    return any_student(get, post).refusing(STUDENTS[1:], another, after_method_check=True)

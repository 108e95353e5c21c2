"""The kinds of line in the access matrix. Each gives every visitor's answers to GET and POST."""

from dataclasses import dataclass

OTHER_TEACHERS = ("other teacher", "former co-teacher", "administrator", "math coach")
OTHER_STUDENTS = ("student of another class", "student who has left the class")
SIGNED_OUT = (
    "anonymous",
    "old device of a student who has left",
    "deactivated co-teacher",
    "substitute whose link was canceled",
)
STRANGERS = (*OTHER_TEACHERS, *OTHER_STUDENTS, *SIGNED_OUT, "substitute of another class")
SUBSTITUTES = ("substitute", "substitute of another class")
TEACHERS = ("owner", "co-teacher", *OTHER_TEACHERS, *SUBSTITUTES)
STUDENTS = ("student", *OTHER_STUDENTS)
VISITORS = (*TEACHERS, *STUDENTS, *SIGNED_OUT)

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

    @property
    def served(self):
        """The first visitor who is not refused."""
        return next(each for each in VISITORS if each not in self.refused)

    def refusing(self, visitors, answer, *, after_method_check=False):
        def instead(allowed):
            return allowed if after_method_check and allowed == WRONG_METHOD else answer

        changed = {each: tuple(map(instead, self.answers[each])) for each in visitors}
        return Rule(self.answers | changed, (*self.refused, *visitors))

    def but(self, visitors, get, post):
        return Rule(self.answers | dict.fromkeys(visitors, (get, post)), self.refused)


def anyone(get, post):
    return Rule(dict.fromkeys(VISITORS, (get, post)))


def anyone_logged_in(get, post):
    return anyone(get, post).refusing([*STUDENTS, *SIGNED_OUT], TO_LOGIN)


def any_teacher(get, post):
    return anyone_logged_in(get, post).refusing(SUBSTITUTES, 403)


def whoever_runs_it(get, post):
    others = [*OTHER_TEACHERS, "substitute of another class"]
    return anyone_logged_in(get, post).refusing(others, 404, after_method_check=True)


def only_the(role, get, post):
    others = [each for each in TEACHERS if each not in (role, *SUBSTITUTES)]
    return any_teacher(get, post).refusing(others, 404, after_method_check=True)


def its_teachers(get, post):
    return any_teacher(get, post).refusing(OTHER_TEACHERS, 404, after_method_check=True)


def its_owner(get, post):
    return its_teachers(get, post).refusing(["co-teacher"], 404, after_method_check=True)


def any_student(get, post, *, others=400):
    return anyone(get, post).refusing([*TEACHERS, *SIGNED_OUT], others)


def its_student(get, post, *, another):
    return any_student(get, post).refusing(OTHER_STUDENTS, another, after_method_check=True)

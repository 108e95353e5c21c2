from clients.student import Student
from clients.teacher import Teacher
from tests.support.school import NAMES


def seated_lesson(server, game, size, options=None):
    """A teacher and their seated students on a whole server, all through HTTP."""
    teacher = Teacher(server.url)
    teacher.make_account(server.first_account_link)
    login_codes = teacher.make_class(NAMES[:size])
    join_code = teacher.start_session(game, options)
    students = [Student(server.url) for _ in login_codes]
    for student, login_code in zip(students, login_codes.values(), strict=True):
        student.join(join_code, login_code)
    teacher.seat_students()
    return teacher, students

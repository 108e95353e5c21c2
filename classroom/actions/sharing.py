from django.utils.translation import gettext as _

from classroom.actions.errors import CannotDo
from classroom.actions.locks import locking, locking_teacher, reread
from classroom.models import SchoolClass, Teacher
from games.engine.phrases import isolated


def add_co_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    with locking_teacher(teacher), locking(school_class.pk):
        current = reread(school_class)
        if teacher.pk == current.owner_id or current.co_teachers.contains(teacher):
            raise CannotDo(
                _("{name} already teaches this class.").format(name=isolated(teacher.username))
            )
        current.co_teachers.add(reread(teacher))


def remove_co_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    with locking(school_class.pk):
        if teacher.pk == reread(school_class).owner_id:
            raise CannotDo(_("The owner of a class cannot leave it."))
        school_class.co_teachers.remove(teacher)

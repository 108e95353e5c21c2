from django.utils.translation import gettext as _

from classroom.actions.errors import CannotDo
from classroom.models import SchoolClass, Teacher
from games.engine.phrases import isolated


def add_co_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    is_owner = teacher.pk == school_class.owner_id
    if is_owner or school_class.co_teachers.contains(teacher):
        raise CannotDo(
            _("{name} already teaches this class.").format(name=isolated(teacher.username))
        )
    school_class.co_teachers.add(teacher)


def remove_co_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    if teacher.pk == school_class.owner_id:
        raise CannotDo(_("The owner of a class cannot leave it."))
    school_class.co_teachers.remove(teacher)

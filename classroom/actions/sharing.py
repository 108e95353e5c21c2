from classroom.actions.errors import CannotDo
from classroom.models import SchoolClass, Teacher


def add_co_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    is_owner = teacher.pk == school_class.owner_id
    if is_owner or school_class.co_teachers.contains(teacher):
        raise CannotDo(f"{teacher.username} already teaches this class.")
    school_class.co_teachers.add(teacher)


def remove_co_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    if teacher.pk == school_class.owner_id:
        raise CannotDo("The owner of a class cannot leave it.")
    school_class.co_teachers.remove(teacher)

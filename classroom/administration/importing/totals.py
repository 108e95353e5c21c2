"""What a whole school's list comes to, for the top of its preview."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from classroom.administration.importing.plans import ClassPlan, KnownStudents
from classroom.models import SchoolClass, Student


@dataclass(frozen=True)
class Totals:
    classes: int
    students: int
    known: int
    # Those whom the list has in several classes.
    shared: int
    # New ones with the name of a student who is here, and whom the list does not account for.
    namesakes: int
    # The classes that the list does not have, and that its students stay in.
    other_classes: list[SchoolClass]


def totals_of(plans: Sequence[ClassPlan], classes: Sequence[SchoolClass]) -> Totals:
    times = Counter(entry for plan in plans for entry in plan.entries)
    known = KnownStudents()
    found = {entry: student.pk for entry in times if (student := known.find(entry))}
    unclear = set()
    for plan in plans:
        unclear.update(plan.unclear)
        # A change may carry the class's own spelling of the name.
        for entry, change in zip(plan.entries, plan.changes, strict=False):
            if change.member:
                found[entry] = change.member.pk
    listed = set(found.values())
    here = Student.objects.filter(archived_at=None)
    unlisted_names = {each.name.key for each in here if each.pk not in listed}
    new = times.keys() - found.keys() - unclear
    stayed_in = {class_id for class_id, each in here.by_class(classes) if each.pk in listed}
    updated = {plan.existing for plan in plans}
    return Totals(
        classes=len(plans),
        students=len(times),
        known=len(found),
        shared=sum(count > 1 and bool(each.external_id) for each, count in times.items()),
        namesakes=sum(each.name.key in unlisted_names for each in new),
        other_classes=[each for each in classes if each.pk in stayed_in and each not in updated],
    )

"""Taking up a unit, changing it, and starting its lessons."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from classroom.assignments import actions as assignments
from classroom.common.errors import Gone
from classroom.common.locks import locking, reread
from classroom.lessons import presets, topics
from classroom.lessons.actions import set_up
from classroom.models import ClassSession, School, SchoolClass, Unit
from classroom.units.steps import WARM_UP, Step, steps_of, unit_of
from games.engine.api import JsonObject


def follow(classes: Sequence[SchoolClass], topic_key: str, lessons: list[JsonObject]) -> None:
    """A class that is in the middle of a unit on that topic keeps its place."""
    with locking(*(each.pk for each in classes)):
        for school_class in map(reread, classes):
            unit = unit_of(school_class)
            is_under_way = unit is not None and unit.steps_done < len(steps_of(unit))
            if unit and is_under_way and unit.topic_key == topic_key:
                change(unit, lessons)
            else:
                school_class.units.create(topic_key=topic_key, lessons=lessons)


def change(unit: Unit, lessons: list[JsonObject]) -> None:
    """With fewer lessons than were taught, the last check comes next."""
    with locking(unit.school_class_id):
        current = reread(unit)
        is_finished = current.steps_done >= len(steps_of(current))
        current.lessons = lessons
        last_check = steps_of(current)[-1].number
        current.steps_done = last_check + 1 if is_finished else min(current.steps_done, last_check)
        current.save()


def start_step(unit: Unit, number: int, minutes: int | None) -> ClassSession:
    """A second click finds the lesson open, and changes nothing."""
    with locking(unit.school_class_id):
        current = reread(unit)
        school_class, steps = current.school_class, steps_of(current)
        if session := set_up.open_lesson_of(school_class):
            return session
        if number >= len(steps):
            raise Gone
        current.steps_done = number + 1
        current.save()
        if steps[number].form:
            _set_check(school_class, steps[number])
        return _start(school_class, steps[number], minutes)


def _set_check(school_class: SchoolClass, step: Step) -> None:
    """A step that is started again gives those who missed its check another chance."""
    today = School.current().today
    fields = assignments.check_fields(step.choice.topic.key, step.form)
    unit = unit_of(school_class)
    assert unit is not None
    earlier = school_class.assignments.filter(
        created_at__gte=unit.begun_at, form=step.form, options__topic=unit.topic_key
    )
    if check := earlier.order_by("pk").last():
        due_on = max(check.due_on, today)
        assignments.change(check, title=check.title, scoring=check.scoring, due_on=due_on)
    else:
        link_code = assignments.new_link_code()
        assignments.assign({school_class: ()}, link_code, starts_on=today, due_on=today, **fields)


def _start(school_class: SchoolClass, step: Step, minutes: int | None) -> ClassSession:
    suggestion = topics.suggest(
        step.game, step.choice, None, presets.minutes_to_play(None, minutes)
    )
    options = suggestion.options
    settings: dict[str, Any] = {
        "age": presets.age_in(school_class.grade or step.choice.topic.grades[0]),
        "table_size": suggestion.table_size,
        "minutes": minutes,
    }
    if step.activity == WARM_UP:
        options = options | {"game_minutes": topics.WARM_UP_MINUTES}
    if step.activity == WARM_UP and not step.form:
        settings |= {"minutes": None, "first_seated_at": timezone.now()}
    return set_up.choose_game(school_class, step.game, options, **settings)

"""Starting a lesson from a grade and a topic."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classroom import access
from classroom.lessons import presets, topics
from classroom.lessons.actions import set_up
from classroom.lessons.forms import GAMES_WITH_TOPICS, AidsForm, RoomForm, TopicForm
from classroom.lessons.views.set_up import last_settings
from classroom.models import ClassSession, SchoolClass
from games.engine.arithmetic.topics import TOPICS

USUAL_GRADE = 4


def choose_topic(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    data = request.POST if request.method == "POST" else None
    initial = last_settings(request, school_class)
    room, aids = RoomForm(data, initial=initial), AidsForm(data, initial=initial)
    context = _offer(school_class, data or _as_last_time(school_class, initial))
    form, suggestion = context["form"], context["suggestion"]
    if suggestion and form.is_valid() and room.is_valid() and aids.is_valid():
        settings = {"age": form.age, "table_size": suggestion.table_size}
        if not context["running"]:
            settings |= {"minutes": form.cleaned_data["minutes"]} | room.settings | aids.settings
        set_up.remember_grade(school_class, form.cleaned_data["grade"])
        options = suggestion.options | form.options
        session = set_up.choose_game(school_class, suggestion.game, options, **settings)
        return redirect("session", session.pk)
    context |= {"room": room, "aids": aids}
    return render(request, "classroom/lessons/choose_topic.html", context)


def warm_up(request: HttpRequest, class_id: int) -> HttpResponse:
    """The class's last topic is ready, so that the next click starts it."""
    school_class = access.school_class(request, class_id)
    as_last_time = _as_last_time(school_class, {"minutes": None})
    as_last_time |= {"game": GAMES_WITH_TOPICS[0].key, "game_minutes": topics.WARM_UP_MINUTES}
    as_last_time["grade"] = school_class.grade or USUAL_GRADE
    context = _offer(school_class, request.POST if request.method == "POST" else as_last_time)
    form, suggestion = context["form"], context["suggestion"]
    if request.method == "POST" and suggestion and form.is_valid():
        set_up.remember_grade(school_class, form.cleaned_data["grade"])
        options = suggestion.options | form.options
        session = set_up.start_warm_up(school_class, suggestion.game, options, form.age)
        return redirect("session", session.pk)
    return render(request, "classroom/lessons/warm_up.html", context | {"is_warm_up": True})


def topic_offer(request: HttpRequest, class_id: int) -> HttpResponse:
    """The form's fields again, after the teacher has changed one."""
    context = _offer(access.school_class(request, class_id), request.GET)
    context["is_warm_up"] = "is_warm_up" in request.GET
    return render(request, "classroom/lessons/_topics.html", context)


def _as_last_time(school_class: SchoolClass, settings: dict[str, Any]) -> dict[str, Any]:
    with_topic = school_class.sessions.lessons().filter(options__has_key="topic")
    last = with_topic.order_by("pk").last()
    chosen = {**last.options, "game": last.game} if last else {}
    return {"grade": school_class.grade, "minutes": settings["minutes"], **chosen}


def _offer(school_class: SchoolClass, data: Any) -> dict[str, Any]:
    running = ClassSession.objects.open().lessons().filter(school_class=school_class).first()
    form = TopicForm(data)
    form.is_valid()
    said, choice = form.cleaned_data, form.choice
    minutes = presets.minutes_to_play(running, said.get("minutes"))
    of_grade = [each for each in TOPICS.values() if each.suits(said.get("grade"))]
    context = {
        "school_class": school_class,
        "running": running,
        "form": form,
        "topics": of_grade,
        "other_topics": [each for each in TOPICS.values() if each not in of_grade],
        "suggestion": None,
    }
    if choice is None:
        return context
    levels = [choice.at(number) for number in range(1, len(choice.topic.levels) + 1)]
    return context | {
        "choice": choice,
        "levels": levels,
        "games": GAMES_WITH_TOPICS,
        "sample": topics.sample_of(choice, school_class.decimal_sign),
        "suggestion": topics.suggest(form.rules, choice, said.get("table_size"), minutes),
    }

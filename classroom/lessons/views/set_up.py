"""Choosing a game, and the lesson's settings."""

import re
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import access
from classroom.common.errors import CannotDo
from classroom.lessons import presets
from classroom.lessons.actions import set_up
from classroom.lessons.forms import AidsForm, FitForm, OptionsForm, RoomForm
from classroom.models import ClassSession, SchoolClass
from games.engine.api import MAX_SEATS, AnyGame, Refusal
from games.engine.catalog import TURN_BASED

USUAL_MINUTES = 45


def choose_game(request: HttpRequest, class_id: int, game: str) -> HttpResponse:
    school_class, rules = access.school_class(request, class_id), _game(game)
    running = ClassSession.objects.open().lessons().filter(school_class=school_class).first()
    of_game = school_class.sessions.lessons().filter(game=game).exclude(options__has_key="topic")
    last_time = of_game.order_by("pk").last()
    data = request.POST if request.method == "POST" else None
    initial = last_settings(request, school_class)
    fit, room = _fit_form(running, data, initial), RoomForm(data, initial=initial)
    aids = AidsForm(data, initial=initial)
    preset = next((each for each in rules.presets if each.key == request.POST.get("preset")), None)
    own = OptionsForm(rules, None if preset else data, last_time.options if last_time else {})

    if fit.is_valid() and room.is_valid() and aids.is_valid() and (preset or own.is_valid()):
        options = preset.options if preset else own.cleaned_data
        settings = fit.settings if running else fit.settings | room.settings | aids.settings
        session = set_up.choose_game(school_class, rules, options, **settings)
        return redirect("session", session.pk)

    context = {
        "school_class": school_class,
        "running": running,
        "fit": fit,
        "room": room,
        "aids": aids,
        "own": own,
        "picked": request.POST.get("preset", "own" if data is not None else ""),
        **_offer(rules, running, initial | getattr(fit, "cleaned_data", {})),
    }
    return render(request, "classroom/lessons/choose_game.html", context)


def preset_list(request: HttpRequest, class_id: int, game: str) -> HttpResponse:
    """The presets again, after the teacher changed the minutes, the age or the table size."""
    running = (
        ClassSession.objects.open()
        .lessons()
        .filter(school_class=access.school_class(request, class_id))
    )
    fit = FitForm(request.GET)
    fit.is_valid()
    context = _offer(_game(game), running.first(), fit.settings)
    return render(request, "classroom/lessons/_presets.html", context)


def own_options(request: HttpRequest, class_id: int, game: str) -> HttpResponse:
    """The teacher's own options again, with what is wrong with them and the deck that they make."""
    school_class = access.school_class(request, class_id)
    own = OptionsForm(_game(game), request.GET, {})
    own.is_valid()
    context = {"school_class": school_class, "own": own}
    return render(request, "classroom/lessons/_own_options.html", context)


@require_POST
def repeat(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    last = access.last_session(request, school_class)
    if last is None:
        return redirect("class", school_class.pk)
    try:
        last.rules.check_worth_playing(last.options)
    except Refusal as refusal:
        messages.error(request, str(refusal.message))
        return redirect("choose-game", school_class.pk, last.game)
    return redirect("session", set_up.repeat_set_up(school_class, last).pk)


@require_POST
def start_groups(request: HttpRequest, class_id: int) -> HttpResponse:
    """Each `group` is a key as `presets.key_of` writes it, `=`, and student ids between commas."""
    school_class = access.school_class(request, class_id)
    last = access.last_session(request, school_class)
    own_last = last if last and last.school_class_id == school_class.pk else None
    chosen = [_group(text, own_last) for text in request.POST.getlist("group")]
    if not chosen:
        return redirect("class", school_class.pk)
    session = set_up.start_groups(school_class, chosen, last)
    messages.success(
        request, _("The groups are in the seating plan. Seat students when they have joined.")
    )
    return redirect("session", session.pk)


def settings(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.lesson(request, session_id)
    data = request.POST if request.method == "POST" else None
    initial = set_up.settings_of(session, session.school_class)
    room, aids = RoomForm(data, initial=initial), AidsForm(data, initial=initial)
    if room.is_valid() and aids.is_valid():
        try:
            set_up.change_settings(session, room.settings | aids.settings)
        except CannotDo as error:
            messages.error(request, str(error))
        return redirect("session", session.pk)
    context = {"session": session, "room": room, "aids": aids}
    return render(request, "classroom/lessons/settings.html", context)


def _group(text: str, last: ClassSession | None) -> set_up.Group:
    found = re.fullmatch(r"([\w:]+)=([0-9]{1,17}(?:,[0-9]{1,17})*)", text)
    chosen = presets.from_key(found[1]) if found else None
    if found is None or chosen is None:
        raise Http404
    game, options = chosen
    if last and last.game == game.key and last.options.get("topic", "") == options.get("topic"):
        # The class keeps what the teacher chose for its topic, such as the times tables.
        options = last.options | options
    return set_up.Group(game, options, {int(each) for each in found[2].split(",")})


def _game(key: str) -> AnyGame:
    if key not in TURN_BASED:
        raise Http404
    return TURN_BASED[key]


def last_settings(request: HttpRequest, school_class: SchoolClass) -> dict[str, Any]:
    last = access.last_session(request, school_class)
    usual = ClassSession(school_class=school_class, minutes=USUAL_MINUTES)
    return set_up.settings_of(usual, school_class) | set_up.fit_of(last)


def _fit_form(running: ClassSession | None, data: Any, initial: dict[str, Any]) -> FitForm:
    form = FitForm(data, initial=initial)
    if running:
        # Its bell is already set.
        del form.fields["minutes"]
    return form


def _offer(game: AnyGame, running: ClassSession | None, chosen: dict[str, Any]) -> dict[str, Any]:
    minutes = presets.minutes_to_play(running, chosen.get("minutes"))
    seats = chosen.get("table_size") or MAX_SEATS
    offered = presets.estimates(game, seats, minutes)
    return {
        "game": game,
        "estimates": offered,
        "suggested": presets.suggested(offered, chosen.get("age")),
        "minutes_to_play": minutes,
    }

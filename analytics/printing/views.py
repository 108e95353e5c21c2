from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from analytics.practice.kinds.codes import CODES
from analytics.printing import sheets
from analytics.printing.forms import CardsForm, SheetForm
from classroom import access
from classroom.lessons.topics import choice_of, last_choice, value_of_choice
from games.engine.api import Refusal
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.mystic.options import COMMAS, MIXED, OWN_CARDS, read_deck


def puzzle_sheet(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    form = SheetForm(
        {"level": value_of_choice(last_choice(school_class)), "number": 1} | request.GET.dict()
    )
    context: dict[str, Any] = {"school_class": school_class, "form": form}
    if form.is_valid() and (choice := choice_of(form.cleaned_data["level"])):
        number = form.cleaned_data["number"]
        context |= {
            "choice": choice,
            "number": number,
            "sheet": sheets.make_sheet(choice, number, school_class.decimal_sign),
            "signs": _signs(choice),
            "code_rule": CODES.rule,
        }
    return render(request, "analytics/printing/sheet.html", context)


def check_paper(request: HttpRequest, check_id: int) -> HttpResponse:
    check = access.check(request, check_id)
    context = {
        "school_class": check.school_class,
        "check": check,
        "questions": sheets.check_questions(check),
    }
    return render(request, "analytics/printing/check.html", context)


def cards(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    form = CardsForm({"deck": value_of_choice(last_choice(school_class))} | request.GET.dict())
    names = [each.name for each in (OWN_CARDS, COMMAS, MIXED)]
    own = {name: request.GET[name] for name in names if request.GET.get(name)}
    context: dict[str, Any] = {"school_class": school_class, "form": form, "own": own}
    if form.is_valid():
        deck = form.cleaned_data["deck"]
        if choice := choice_of(deck):
            context["cards"], context["targets"] = sheets.topic_cards(choice)
            context["signs"] = _signs(choice)
        else:
            try:
                context["cards"] = read_deck({"deck": deck, **own})
            except Refusal as refusal:
                form.add_error("deck", refusal.message)
    return render(request, "analytics/printing/cards.html", context)


def _signs(choice: TopicChoice) -> list[str]:
    used = "".join(choice.at().signs).replace("-", "−")
    return [sign for sign in "+−×÷" if sign in used]

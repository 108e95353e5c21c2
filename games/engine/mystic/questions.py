"""A puzzle in which the child types what some cards make."""

from typing import Any

from games.engine.api import JsonObject, Refusal, Verdict
from games.engine.arithmetic import Card, Match, lowest_terms, parts_of, total_of
from games.engine.arithmetic.errors import worth
from games.engine.arithmetic.typed import read_answer
from games.engine.arithmetic.writing import write_like
from games.engine.mystic.view import View
from games.engine.phrases import Phrase, phrase
from games.engine.values import immutable


@immutable
class Question(View):
    """It has no hand and no target."""

    problem: Match
    # All that the view tells of the answer: "whole", "fraction", "mixed", "decimal" or "percent",
    # and for a fraction that is to be renamed, its new denominator.
    answer_form: str
    answer_bottom: int | None
    # Whether the class works with negative numbers, so that the pad needs a minus.
    has_negatives: bool

    def right_answer(self) -> Card:
        """In the form that is wanted."""
        like = {"decimal": "0.1", "percent": "1%"}.get(
            self.answer_form, f"1/{self.answer_bottom or 1}"
        )
        return write_like(total_of(self.problem), self.problem if len(self.problem) > 1 else [like])

    def wording(self) -> Phrase:
        cards = self.written(*self.problem)
        if len(self.problem) > 1:
            return phrase("What is {sum}?", sum=cards)
        if self.answer_bottom:
            return phrase(
                "Write {card} with the denominator {bottom}.", card=cards, bottom=self.answer_bottom
            )
        if self.answer_form == "percent":
            return phrase("Write {card} as a percent.", card=cards)
        if self.answer_form == "decimal":
            return phrase("Write {card} as a decimal.", card=cards)
        return phrase("Write {card} as a fraction.", card=cards)


def snapshot_of(
    problem: Match, answer: Card, decimal_mark: str, *, has_negatives: bool
) -> JsonObject:
    """`answer` is the right one, as a teacher would write it."""
    return {
        "problem": list(problem),
        "answer": answer,
        "decimal_mark": decimal_mark,
        "has_negatives": has_negatives,
    }


def restore(saved: JsonObject, empty: View) -> Question:
    problem = tuple(saved["problem"])
    form, bottom = form_wanted(problem, saved["answer"])
    return Question(
        **vars(empty) | {"decimal_mark": saved["decimal_mark"]},
        problem=problem,
        answer_form=form,
        answer_bottom=bottom,
        has_negatives=saved["has_negatives"],
    )


def form_wanted(problem: Match, answer: Card) -> tuple[str, int | None]:
    """A question's `answer_form` and `answer_bottom`."""
    parts = parts_of(answer)
    is_renaming = len(problem) == 1 and parts_of(problem[0]).form == parts.form == "fraction"
    return parts.form, parts.bottom if is_renaming else None


def answer_to(question: Question, typed: Any) -> Card:
    answer = read_answer(typed, question.decimal_mark)
    if question.answer_bottom and isinstance(answer, int):
        # The question gave the denominator, so its numerator is answer enough.
        answer = f"{answer}/{question.answer_bottom}"
    if question.problem == (answer,):
        raise Refusal("bad_value", phrase("That is the card itself. Write it another way."))
    return answer


def check_form(question: Question, typed: Any) -> None:
    """For work that is scored. Another way of writing it is refused, whether right or wrong."""
    answer = answer_to(question, typed)
    if len(question.problem) > 1 or str(answer).endswith("/0"):
        return
    parts = parts_of(answer)
    is_other_form = parts.form != question.answer_form and not (
        {parts.form, question.answer_form} <= {"fraction", "mixed"}
        or (parts.form, question.answer_form) == ("whole", "decimal")
    )
    if is_other_form or question.answer_bottom not in (None, parts.bottom):
        raise Refusal("bad_value", question.wording())


def judge(question: Question, typed: Any) -> Verdict:
    """Every answer of the right value is right, however it is written."""
    answer = answer_to(question, typed)
    total = total_of(question.problem)
    is_right = worth(answer) == total
    facts = {
        "correct": is_right,
        "follows": is_right,
        "cards": list(question.problem),
        "answer": answer,
        "total": lowest_terms(total),
    }
    gaps = {"sum": question.written(*question.problem), "answer": question.written(answer)}
    sentence = phrase("{sum} is {answer}.", **gaps)
    if not is_right:
        sentence = phrase("{sum} is not {answer}.", **gaps)
    action = phrase("Answered {answer}", **gaps)
    return Verdict("answer", facts, action, action, sentence)

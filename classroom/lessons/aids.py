"""What a teacher can allow students besides their own turn.

Forms, summaries, exports and students' messages all follow this list. `ClassSession` stores each
aid in a column, whose default is what is usual.
"""

from classroom.models import ClassSession
from games.engine.api import Aid
from games.engine.catalog import GAMES
from games.engine.phrases import phrase

_ALL = (
    Aid(
        name="side_guesses",
        label=phrase("Side guesses"),
        help=phrase("Those who wait may guess in private. It changes nothing in the game."),
        when_changed=phrase("no side guesses"),
    ),
    Aid(
        name="hints",
        label=phrase("Hints"),
        help=phrase("Moves made with a hint are kept apart in reports."),
        when_changed=phrase("hints"),
        applies_at_home=True,
    ),
    *(aid for game in GAMES.values() for aid in game.aids),
    Aid(
        name="solo_games",
        label=phrase("Games against the computer"),
        help=phrase("For students who are waiting for a table."),
        when_changed=phrase("no games against the computer"),
    ),
)
# By the name of the column, which is also that of the form's field.
AIDS = {f"allows_{aid.name}": aid for aid in _ALL}


def allowed_in(session: ClassSession) -> dict[str, bool]:
    return {aid.name: getattr(session, column) for column, aid in AIDS.items()}


def changed_in(session: ClassSession) -> list[Aid]:
    usual, allowed = allowed_in(ClassSession()), allowed_in(session)
    return [aid for aid in AIDS.values() if allowed[aid.name] != usual[aid.name]]

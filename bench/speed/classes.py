"""Classes that are made and opened through the real forms."""

from typing import NamedTuple

from bench.speed.backlog import Database
from bench.speed.browser import Browser
from clients.server import Server
from clients.teacher import TEAM_LESSON, Teacher
from games.engine.catalog import GAMES


class OpenClass(NamedTuple):
    session_url: str
    # Each student's login code, by their id.
    cards: dict[int, str]


def first_teacher(server: Server) -> Browser:
    teacher = Teacher(server.url)
    with teacher.http:
        teacher.make_account(server.first_account_link)
        return Browser(server.url, dict(teacher.http.cookies))


async def open_class(
    teacher: Browser, database: Database, size: int, game: str, **settings: object
) -> OpenClass:
    """Without the pages before and after, which would only make the set-up slower."""
    [(classes,)] = database.query("SELECT count(*) FROM classroom_schoolclass")
    names = "\n".join(f"Student{number}" for number in range(size))
    class_url = (await teacher.post("/teach/", name=f"Room {classes + 1}", names=names)).location
    if GAMES[game].team_play:
        started = await teacher.post(f"{class_url}topic/", game=game, **TEAM_LESSON, **settings)
    else:
        started = await teacher.post(f"{class_url}play/{game}/", **settings)
    class_id = int(class_url.split("/")[-2])
    cards = f"SELECT id, login_code FROM classroom_student WHERE school_class_id = {class_id}"
    return OpenClass(started.location, dict(database.query(cards)))

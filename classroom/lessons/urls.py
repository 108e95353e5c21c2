from django.urls import URLPattern, URLResolver, include, path

from classroom.lessons.seating import views as seating_views
from classroom.lessons.tournament import views as tournament_views
from classroom.lessons.views import attendees, board, projector, set_up, tables, topics

_class = [
    path("play/<slug:game>/", set_up.choose_game, name="choose-game"),
    path("play/<slug:game>/presets/", set_up.preset_list, name="presets"),
    path("play/<slug:game>/options/", set_up.own_options, name="own-options"),
    path("topic/", topics.choose_topic, name="choose-topic"),
    path("topic/offer/", topics.topic_offer, name="topic-offer"),
    path("warm-up/", topics.warm_up, name="warm-up"),
    path("repeat/", set_up.repeat, name="repeat"),
    path("groups/", set_up.start_groups, name="start-groups"),
]

_attendee = [
    path("", attendees.attendee, name="attendee"),
    path("remove/", attendees.remove, name="remove"),
    path("let-back-in/", attendees.let_back_in, name="let-back-in"),
    path("helped/", attendees.helped, name="helped"),
    path("pair/", attendees.pair_up, name="pair-up"),
    path("split/", attendees.split_up, name="split-up"),
]

_projector = [
    path(
        "",
        projector.projector,
        {"template": "classroom/lessons/projector/page.html"},
        name="projector",
    ),
    path(
        "room/",
        projector.projector,
        {"template": "classroom/lessons/projector/_room.html"},
        name="projector-room",
    ),
    path("demo/<slug:game>/", projector.demo_table, name="demo"),
]

_session: list[URLPattern | URLResolver] = [
    path("", board.class_session, name="session"),
    path("room/", board.room, name="room"),
    path("games/", board.finished_games, name="finished-games"),
    path("settings/", set_up.settings, name="session-settings"),
    path("plan/", seating_views.plan, name="plan"),
    path("seat/", board.seat_students, name="seat-students"),
    path("tournament/", tournament_views.page, name="tournament"),
    path("tournament/round/", tournament_views.start_round, name="start-round"),
    path("tournament/finish/", tournament_views.finish, name="finish-tournament"),
    path("pause/", board.pause, name="pause"),
    path("resume/", board.resume, name="resume"),
    path("bell/", board.set_bell, name="set-bell"),
    path("end/", board.end_session, name="end-session"),
    path("suspend/", board.suspend, name="suspend"),
    path("reopen/", board.reopen, name="reopen"),
    path("lock/", board.lock, name="lock"),
    path("code/", board.change_join_code, name="change-join-code"),
    path("students/<int:student_id>/", include(_attendee)),
    path("projector/", include(_projector)),
]

_table = [
    path("", tables.watch, name="watch"),
    path("view/", tables.view, name="table-view"),
    path("end/", tables.end_table, name="end-table"),
    path("record/", tables.record, name="record"),
    path("seats/", tables.seat_list, name="seat-list"),
    path("seats/<int:number>/skip/", tables.skip_turn, name="skip-turn"),
    path("seats/<int:number>/cover/", tables.cover, name="cover"),
    path("seats/<int:number>/give-back/", tables.give_back, name="give-back"),
    path("seats/<int:number>/swap/", tables.swap, name="swap"),
]

urlpatterns = [
    path("classes/<int:class_id>/", include(_class)),
    path("sessions/<int:session_id>/", include(_session)),
    path("tables/<int:table_id>/", include(_table)),
    path("seats/<int:seat_id>/credit/", attendees.credit, name="credit"),
]

from django.urls import path

from classroom.views.teacher import sessions, tables

urlpatterns = [
    path("classes/<int:class_id>/play/<slug:game>/", sessions.choose_game, name="choose-game"),
    path("sessions/<int:session_id>/", sessions.class_session, name="session"),
    path("sessions/<int:session_id>/room/", sessions.room, name="room"),
    path("sessions/<int:session_id>/seat/", sessions.seat_students, name="seat-students"),
    path("sessions/<int:session_id>/end/", sessions.end_session, name="end-session"),
    path("tables/<int:table_id>/end/", tables.end_table, name="end-table"),
    path("tables/<int:table_id>/record/", tables.record, name="record"),
]

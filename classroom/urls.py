from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from classroom.views import health, student
from classroom.views.teacher import accounts, classes, sessions, tables

log_in = LoginView.as_view(template_name="classroom/teacher/login.html")

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("", student.home, name="home"),
    path("join/<str:join_code>/", student.join, name="join"),
    path("play/", student.play, name="play"),
    path("play/sign-out/", student.sign_out, name="sign-out"),
    path("teach/", classes.classes, name="classes"),
    path("teach/login/", log_in, name="login"),
    path("teach/logout/", LogoutView.as_view(), name="logout"),
    path("teach/welcome/<str:token>/", accounts.welcome, name="welcome"),
    path("teach/classes/<int:class_id>/", classes.school_class, name="class"),
    path("teach/classes/<int:class_id>/cards/", classes.login_cards, name="login-cards"),
    path(
        "teach/classes/<int:class_id>/play/<slug:game>/", sessions.choose_game, name="choose-game"
    ),
    path("teach/sessions/<int:session_id>/", sessions.class_session, name="session"),
    path("teach/sessions/<int:session_id>/room/", sessions.room, name="room"),
    path("teach/sessions/<int:session_id>/seat/", sessions.seat_students, name="seat-students"),
    path("teach/sessions/<int:session_id>/end/", sessions.end_session, name="end-session"),
    path("teach/tables/<int:table_id>/end/", tables.end_table, name="end-table"),
    path("teach/tables/<int:table_id>/record/", tables.record, name="record"),
]

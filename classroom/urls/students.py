from django.urls import path

from classroom.views.student import exercises, joining, playing, solo

urlpatterns = [
    path("", joining.home, name="home"),
    path("join/<str:join_code>/", joining.join, name="join"),
    path("waiting/", joining.knocking, name="knocking"),
    path("waiting/status/", joining.knock_status, name="knock-status"),
    path("play/", playing.play, name="play"),
    path("play/again/", playing.play_again, name="play-again"),
    path("play/take-back/", playing.take_seat_back, name="take-seat-back"),
    path("play/partner/", playing.add_partner, name="add-partner"),
    path("play/side-guess/", exercises.side_guess, name="side-guess"),
    path("play/hint/", exercises.hint, name="hint"),
    path("play/solo/", solo.choose, name="choose-solo-game"),
    path("play/solo/start/", solo.start, name="start-solo-game"),
    path("play/solo/leave/", solo.leave, name="leave-solo-game"),
    path("play/language/", playing.switch_language, name="switch-language"),
    path("play/sign-out/", playing.sign_out, name="sign-out"),
]

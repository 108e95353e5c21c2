from django.urls import path

from classroom.practice import views

urlpatterns = [
    path("play/side-guess/", views.side_guess, name="side-guess"),
    path("play/hint/", views.hint, name="hint"),
    path("play/solo/", views.choose_solo_game, name="choose-solo-game"),
    path("play/solo/start/", views.start_solo_game, name="start-solo-game"),
    path("play/solo/leave/", views.leave_solo_game, name="leave-solo-game"),
    path("play/assignments/", views.to_do, name="to-do"),
    path("play/assignments/<int:work_id>/game/", views.start_assigned_game, name="assigned-game"),
]

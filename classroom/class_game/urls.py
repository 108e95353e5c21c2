from django.urls import include, path

from classroom.class_game.views import projector, students

_projector = [
    path("", projector.page, name="class-game"),
    path("count/", projector.count, name="class-game-count"),
    path("start/", projector.start, name="start-class-game"),
    path("step/", projector.take_step, name="class-game-step"),
    path("stop/", projector.stop, name="stop-class-game"),
]

urlpatterns = [
    path("teach/sessions/<int:session_id>/projector/class-game/", include(_projector)),
    path("play/class-game/", students.question, name="class-game-question"),
    path("play/class-game/vote/", students.vote, name="vote"),
]

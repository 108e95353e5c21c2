from django.urls import path

from classroom.views import student

urlpatterns = [
    path("", student.home, name="home"),
    path("join/<str:join_code>/", student.join, name="join"),
    path("play/", student.play, name="play"),
    path("play/sign-out/", student.sign_out, name="sign-out"),
]

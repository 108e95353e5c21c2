from django.urls import path

from classroom.play import views

urlpatterns = [
    path("play/", views.play, name="play"),
    path("play/again/", views.play_again, name="play-again"),
    path("play/take-back/", views.take_seat_back, name="take-seat-back"),
    path("play/partner/", views.add_partner, name="add-partner"),
    path("play/class/", views.switch_class, name="switch-class"),
    path("play/language/", views.switch_language, name="switch-language"),
    path("play/sign-out/", views.sign_out, name="sign-out"),
]

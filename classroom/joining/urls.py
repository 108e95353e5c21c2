from django.urls import path

from classroom.joining import views

urlpatterns = [
    path("", views.home, name="home"),
    path("join/<str:join_code>/", views.join, name="join"),
    path("waiting/", views.waiting, name="knocking"),
    path("waiting/status/", views.waiting_status, name="knock-status"),
    path(
        "teach/sessions/<int:session_id>/knocks/", views.answer_join_requests, name="answer-knocks"
    ),
]

from django.urls import path

from classroom.joining import views

urlpatterns = [
    path("", views.home, name="home"),
    path("join/<str:join_code>/", views.join, name="join"),
    path("assignment/<slug:link_code>/", views.assignment_link, name="assignment-link"),
    path("waiting/", views.waiting, name="waiting"),
    path("waiting/status/", views.waiting_status, name="waiting-status"),
    path(
        "teach/sessions/<int:session_id>/knocks/",
        views.answer_join_requests,
        name="answer-join-requests",
    ),
]

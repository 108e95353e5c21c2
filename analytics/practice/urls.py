from django.urls import path

from analytics.practice import assigned, views

urlpatterns = [
    path("", views.practice, name="practice"),
    path("retry/", views.retry, name="practice-retry"),
    path("<int:puzzle_id>/", views.answer, name="practice-answer"),
    path("assigned/<int:work_id>/", assigned.problem, name="assigned-problem"),
    path("assigned/<int:work_id>/answer/", assigned.answer, name="assigned-answer"),
]

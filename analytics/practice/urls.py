from django.urls import path

from analytics.practice import views

urlpatterns = [
    path("", views.practice, name="practice"),
    path("retry/", views.retry, name="practice-retry"),
    path("<int:puzzle_id>/", views.answer, name="practice-answer"),
]

from django.urls import path

from classroom.assignments import views

urlpatterns = [
    path("classes/<int:class_id>/assignments/", views.assignments, name="assignments"),
    path("classes/<int:class_id>/assignments/new/", views.new_assignment, name="new-assignment"),
    path("classes/<int:class_id>/assignments/check/", views.new_check, name="new-check"),
    path("assignments/<int:assignment_id>/", views.assignment, name="assignment"),
    path("assignments/<int:assignment_id>/count/", views.check_count, name="check-count"),
    path(
        "assignments/<int:assignment_id>/students/",
        views.change_for_students,
        name="change-assigned-work",
    ),
    path("assignments/<int:assignment_id>/delete/", views.delete, name="delete-assignment"),
    path("checks/<int:check_id>/scores/", views.paper_scores, name="paper-scores"),
]

from django.urls import path

from classroom.year_end import views

urlpatterns = [
    path("year-end/", views.own_classes, name="year-end"),
    path("school/year-end/", views.whole_school, name="school-year-end"),
    path("classes/<int:class_id>/restore/", views.restore, name="restore-class"),
]

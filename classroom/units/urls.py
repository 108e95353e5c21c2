from django.urls import path

from classroom.units import views

urlpatterns = [
    path("classes/<int:class_id>/unit/", views.unit, name="unit"),
    path("classes/<int:class_id>/unit/choose/", views.choose_unit, name="choose-unit"),
    path("classes/<int:class_id>/unit/start/", views.start_step, name="start-step"),
]

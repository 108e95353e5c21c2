from django.urls import path

from classroom.school import views

urlpatterns = [path("time-zone/", views.set_time_zone, name="set-time-zone")]

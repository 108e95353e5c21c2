from django.urls import path

from classroom.server import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("check/", views.device_check, name="device-check"),
    path("teach/connection/", views.connection_check, name="connection-check"),
    path("teach/connection/findings/", views.findings, name="connection-findings"),
]

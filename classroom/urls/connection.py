from django.urls import path

from classroom.views.device_check import device_check
from classroom.views.teacher import connection

urlpatterns = [
    path("check/", device_check, name="device-check"),
    path("teach/connection/", connection.connection_check, name="connection-check"),
    path("teach/connection/findings/", connection.findings, name="connection-findings"),
]

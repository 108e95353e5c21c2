from django.urls import include, path

from classroom.views import health
from classroom.views.teacher import demo

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("", include("classroom.urls.connection")),
    path("", include("classroom.urls.students")),
    path("", include("classroom.urls.privacy")),
    path("teach/demo/<str:token>/", demo.enter, name="enter-demo"),
    path("teach/", include("classroom.urls.accounts")),
    path("teach/", include("classroom.urls.classes")),
    path("teach/", include("classroom.urls.lessons")),
]

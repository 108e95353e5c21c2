from django.urls import include, path

urlpatterns = [
    path("", include("classroom.urls")),
    path("", include("analytics.urls")),
]

handler500 = "classroom.views.errors.server_error"

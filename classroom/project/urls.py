from django.urls import include, path

from classroom.demo import views as demo_views

urlpatterns = [
    path("", include("classroom.joining.urls")),
    path("", include("classroom.play.urls")),
    path("", include("classroom.practice.urls")),
    path("", include("classroom.class_game.urls")),
    path("", include("classroom.privacy.urls")),
    path("", include("classroom.server.urls")),
    path("", include("classroom.integrations.sign_in.urls")),
    path("", include("classroom.integrations.lti.urls")),
    path("teach/", include("classroom.accounts.urls")),
    path("teach/", include("classroom.classes.urls")),
    path("teach/", include("classroom.lessons.urls")),
    path("teach/", include("classroom.assignments.urls")),
    path("teach/", include("classroom.units.urls")),
    path("teach/", include("classroom.substitutes.urls")),
    path("teach/", include("classroom.year_end.urls")),
    path("teach/school/", include("classroom.administration.urls")),
    path("teach/guide/", include("classroom.guide.urls")),
    path("teach/demo/<str:token>/", demo_views.enter, name="enter-demo"),
    path("", include("analytics.urls")),
]

handler500 = "classroom.pages.errors.server_error"

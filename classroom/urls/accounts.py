from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from classroom.views.teacher import accounts

urlpatterns = [
    path("login/", LoginView.as_view(template_name="classroom/teacher/login.html"), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("welcome/<str:token>/", accounts.welcome, name="welcome"),
]

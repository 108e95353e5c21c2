from django.urls import path

from classroom.views.teacher import classes

urlpatterns = [
    path("", classes.classes, name="classes"),
    path("classes/<int:class_id>/", classes.school_class, name="class"),
    path("classes/<int:class_id>/cards/", classes.login_cards, name="login-cards"),
]
